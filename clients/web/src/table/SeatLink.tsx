import { CopyLink } from "../components/CopyLink";
import { Dialog } from "../components/Dialog";
import { linkTo } from "../routes";
import { useTable } from "./context";

export interface IssuedToken {
  name: string;
  token: string;
}

export function SeatLink({ issued, onClose }: { issued: IssuedToken; onClose: () => void }) {
  const { credentials } = useTable().seat;
  return (
    <Dialog title={`A link to ${issued.name}'s seat`} onClose={onClose}>
      <p>Whoever uses it first gets the seat, so send it privately. It is not shown again.</p>
      <CopyLink label="Seat link" link={linkTo("claim", credentials, issued.token)} />
    </Dialog>
  );
}
