import OBR, { type Metadata } from "@owlbear-rodeo/sdk";
import { useEffect, useState } from "@theurgy/web/src/embedding";

import { readBinding } from "./binding";

/** The room's table and this player's role, as they change. Nothing until Owlbear has said both. */
export function useRoom(onError: (error: unknown) => void) {
  const [metadata, setMetadata] = useState<Metadata>();
  const [role, setRole] = useState<string>();
  useEffect(() => {
    const stops = [
      OBR.room.onMetadataChange(setMetadata),
      OBR.player.onChange((player) => setRole(player.role)),
    ];
    OBR.room.getMetadata().then(setMetadata, onError);
    OBR.player.getRole().then(setRole, onError);
    return () => stops.forEach((stop) => stop());
  }, [onError]);
  return metadata && role ? { binding: readBinding(metadata), isGm: role === "GM" } : undefined;
}
