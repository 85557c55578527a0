import { CopyLink } from "../pieces/CopyLink";
import { Dialog } from "../pieces/Dialog";
import { linkTo } from "../routes";
import { useTable } from "./context";

export interface Handed {
  name: string;
  token: string;
}

export function SeatLink({ handed, onClose }: { handed: Handed; onClose: () => void }) {
  const { credentials } = useTable().seat;
  return (
    <Dialog title={`A link to ${handed.name}'s seat`} onClose={onClose}>
      <p>Whoever uses it first gets the seat, so send it privately. It is not shown again.</p>
      <CopyLink label="Seat link" link={linkTo("claim", credentials, handed.token)} />
    </Dialog>
  );
}
