// The benchmark's game: each move rolls six dice, beside a state as large as a Theurgy table's.
module.exports = {
  name: "dice",
  disableUndo: true,
  // Working out a patch costs it more than sending the whole state does.
  deltaState: false,
  setup: (_, state) => ({ ...state, roll: [] }),
  moves: {
    roll: ({ G, random }) => {
      G.roll = random.D6(6);
    },
  },
};
