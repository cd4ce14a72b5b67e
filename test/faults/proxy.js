import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Stands between clients and a server on loopback, and can lose what they say to each other. */
export async function startProxy(cleanUp, port) {
  const links = new Set();
  let trap;

  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port, host: "127.0.0.1", noDelay: true });
    const link = { deaf: false, cut: () => links.delete(link) && client.destroy() && upstream.destroy() };
    links.add(link);
    client.on("data", (bytes) => {
      if (link.deaf) return;
      upstream.write(trap ? bytes.subarray(0, trap.bytes) : bytes);
      if (!trap || (trap.bytes -= bytes.length) > 0) return;
      for (const each of links) each.deaf = true;
      trap.spring();
      trap = undefined;
    });
    upstream.on("data", (bytes) => link.deaf || client.write(bytes));
    client.on("error", link.cut).on("close", () => upstream.end());
    upstream.on("error", link.cut).on("close", link.cut);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => {
    for (const link of links) link.cut();
    return once(server.close(), "close");
  });

  return {
    url: `nats://127.0.0.1:${server.address().port}`,
    /** Swallows the traffic of the open connections, and gives the way to close them. The newest is a command's. */
    deafen({ butNewest } = {}) {
      const chosen = [...links].slice(0, butNewest ? -1 : undefined);
      for (const link of chosen) link.deaf = true;
      return () => chosen.forEach((link) => link.cut());
    },
    /** Succeeds once clients have sent this many more bytes. The open connections pass nothing after that. */
    holdAfter: (bytes) => new Promise((spring) => (trap = { bytes, spring })),
  };
}
