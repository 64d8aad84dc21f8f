// Loaded into each peer, so that garbage is not counted as the memory of its rooms.

process.on("message", () => {
  globalThis.gc({ type: "major", execution: "sync", flavor: "last-resort" });
  process.send("collected");
});
