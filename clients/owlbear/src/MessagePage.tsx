import type { ComponentChildren } from "preact";

/** The whole page, while there is no table to show. */
export function MessagePage({ children }: { children: ComponentChildren }) {
  return (
    <div class="outside">
      <main class="entry-page">
        <h1>Theurgy</h1>
        <div class="paper">{children}</div>
      </main>
    </div>
  );
}
