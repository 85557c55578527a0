import type { ComponentChildren } from "preact";

/** The whole page, while there is no table to show. */
export function Notice({ children }: { children: ComponentChildren }) {
  return (
    <div class="outside">
      <main class="porch">
        <h1>Theurgy</h1>
        <div class="paper">{children}</div>
      </main>
    </div>
  );
}
