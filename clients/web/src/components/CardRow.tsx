import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** Buttons that add a card. */
  moves?: ComponentChildren;
  /** What a newcomer reads while it has no cards. */
  empty?: string;
  children: ComponentChildren[];
}

/** A titled row of cards. */
export function CardRow({ title, moves, empty, children }: Props) {
  return (
    <section class="card-row" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {moves}
      </header>
      {children.length ? (
        <div class="cards">{children}</div>
      ) : (
        empty && <p class="empty">{empty}</p>
      )}
    </section>
  );
}
