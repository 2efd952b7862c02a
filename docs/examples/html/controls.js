(() => {
  const playground = document.getElementById("join");
  const count = document.getElementById("count");
  let consumers = 1;

  document.getElementById("add").addEventListener("click", async () => {
    await playground.act({ do: "start", consumer: `c${++consumers}`, group: "counters" });
    await playground.play();
  });

  playground.addEventListener("regroup-fact", ({ detail }) => {
    if (detail.kind === "rebalance-ended") count.value = Number(count.value) + 1;
  });
})();
