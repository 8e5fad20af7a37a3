// The list of what one step did.

/** The lines added at a time. A step that loops can have very many. */
const PAGE_OF_LINES = 1000;

/**
 * @param {{lines: Line[], omitted: number}} step
 * @param {Boxes} boxes
 */
function showDetails({ lines, omitted }, boxes) {
  const list = byId("lines");
  const shown = input("show-calls").checked ? lines : lines.filter((line) => line.kind !== "call");

  /** @param {number} start */
  function showFrom(start) {
    const end = start + PAGE_OF_LINES;
    for (const { kind, text, state } of shown.slice(start, end)) {
      const item = append(list, "li", kind, text);
      if (state !== undefined) boxes.pointFrom(item, state);
    }
    if (end < shown.length) {
      const item = append(list, "li", "more");
      append(item, "button", "", `Show more (${grouped(shown.length - end)} left)`).onclick = () => {
        item.remove();
        showFrom(end);
      };
      return;
    }
    if (omitted > 0) append(list, "li", "warning", `The recorder had no room for ${counted(omitted, "more record")}.`);
    const hasEnded = lines.some((line) => line.kind === "end" || line.kind === "warning");
    if (!hasEnded && lines.some((line) => line.kind === "begin")) append(list, "li", "warning", "This call did not return.");
  }

  list.replaceChildren();
  showFrom(0);
  // In a long step, the cause matters more than the callbacks before it.
  list.querySelector(".request, .refusal, .switch")?.scrollIntoView({ block: "center" });
}

