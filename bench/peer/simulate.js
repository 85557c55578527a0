// boardgame.io's Simulate with its random bot. Usage: node simulate.js SECONDS MOVES < STATE
const { readFileSync } = require("node:fs");
const { RandomBot, Simulate } = require("boardgame.io/ai");
const { InitializeGame } = require("boardgame.io/internal");
const game = require("./game");

const [seconds, depth] = process.argv.slice(2).map(Number);
const setupData = JSON.parse(readFileSync(0, "utf8"));
const bots = new RandomBot({ enumerate: () => [{ move: "roll" }] });

async function playFor(seconds) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  let moves = 0;
  while (performance.now() - start < seconds * 1000) {
    const state = InitializeGame({ game, setupData });
    const { state: last } = await Simulate({ game, bots, state, depth });
    if (last.G.roll.length !== 6) throw new Error("The bot did not roll.");
    moves += last._stateID;
  }
  const { user, system } = process.cpuUsage(cpu);
  return { moves, seconds: (performance.now() - start) / 1000, cpu_seconds: (user + system) / 1e6 };
}

// The first turn warms the JIT up.
playFor(seconds / 2)
  .then(() => playFor(seconds))
  .then((turn) => console.log(JSON.stringify(turn)));
