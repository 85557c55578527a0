import type { Game } from "@theurgy/client";

export const GAMES: Record<Game, { title: string; author: string; pitch: string; rays: number }> = {
  "enemy-gods": {
    title: "Enemy Gods",
    author: "John Wick",
    pitch:
      "Play a Hero, and a God as well. Spend your dice to lift your champion or ruin a rival's.",
    rays: 8,
  },
  "divine-right": {
    title: "Divine Right",
    author: "Zak Arntson",
    pitch: "One Dilemma, and one number to bring down to zero. Only sacrifice will move it.",
    rays: 12,
  },
};

export function isGame(name: unknown): name is Game {
  return typeof name === "string" && Object.hasOwn(GAMES, name);
}
