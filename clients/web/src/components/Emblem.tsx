/** A star in a ring. Each game and each God has its own count of rays. */
export function Emblem({ rays }: { rays: number }) {
  const points = Array.from({ length: rays * 2 }, (_, nth) => {
    const [angle, reach] = [(Math.PI * nth) / rays, nth % 2 ? 15 : 41];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)].map((n) => n.toFixed(1)).join();
  });
  return (
    <svg class="emblem" viewBox="-50 -50 100 100" aria-hidden="true">
      <circle r="48" />
      <circle r="31" class="inner" />
      <polygon points={points.join(" ")} />
      <circle r="5" class="eye" />
    </svg>
  );
}
