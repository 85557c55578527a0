import { CopyLink } from "../components/CopyLink";
import { Dialog } from "../components/Dialog";
import { linkTo } from "../routes";
import { useTable } from "./context";
import type { IssuedToken } from "./TableSession";

export function SeatLink({ issued, onClose }: { issued: IssuedToken; onClose: () => void }) {
  const { credentials } = useTable().seat;
  if (issued.addedId) {
    const link = linkTo("device", credentials, `${issued.addedId}~${issued.token}`);
    return (
      <Dialog title="A link for your other device" onClose={onClose}>
        <p>Open it there. Whoever uses it first can play your seat. It is not shown again.</p>
        <CopyLink label="Device link" link={link} />
      </Dialog>
    );
  }
  return (
    <Dialog title={`A link to ${issued.name}'s seat`} onClose={onClose}>
      <p>Whoever uses it first gets the seat, so send it privately. It is not shown again.</p>
      <CopyLink label="Seat link" link={linkTo("claim", credentials, issued.token)} />
    </Dialog>
  );
}
