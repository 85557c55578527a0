import { GAMES } from "../games";
import { SERVICE_URL } from "../service";

export function Credits() {
  return (
    <footer class="credits">
      <p>
        {Object.values(GAMES).map(({ title, author }) => (
          <span key={title}>
            <cite>{title}</cite> is by {author}.{" "}
          </span>
        ))}
        This table is unofficial, and neither author has endorsed it. You need the games themselves
        to play.
      </p>
      <p>
        <a href={`${SERVICE_URL}/docs`}>The API</a> ·{" "}
        <a href={`${SERVICE_URL}/web/licences.txt`}>Licences</a>
      </p>
    </footer>
  );
}
