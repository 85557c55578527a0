// boardgame.io at its fastest. Usage: node server.js PORT memory|flatfile|postgres [FOLDER|URL]
const { FlatFile, Server, SocketIO } = require("boardgame.io/server");
const game = require("./game");

const [port, store, place] = process.argv.slice(2);

const stores = {
  memory: () => undefined,
  // package.json holds node-persist at 3.1.0. Later ones queue each write for up to a second.
  flatfile: () => new FlatFile({ dir: place }),
  postgres: () => {
    const { PostgresStore } = require("bgio-postgres");
    return new PostgresStore(place, { logging: false });
  },
};

const transport = new SocketIO({
  socketOpts: { transports: ["websocket"], perMessageDeflate: false },
});

// `port` goes to net.Server.listen as it is. A bare number would bind every interface.
Server({ games: [game], db: stores[store](), transport, origins: [] }).run(
  { port: { port: Number(port), host: "127.0.0.1" } },
  () => console.log("The peer is ready."),
);
