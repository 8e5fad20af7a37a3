// The list of what one step did.

/** The lines added at a time. A step that loops can have very many. */
const PAGE_OF_LINES = 1000;

/** The kinds of line that explain nothing by themselves. */
const ROUTINE = ["call", "leave"];

/**
 * Groups each stretch of routine lines. The call that made a request or refusal stays in sight.
 * @param {Line[]} lines
 */
function fold(lines) {
  /** @type {Line[][]} */
  const groups = [];
  let isOpen = false;
  lines.forEach((line, at) => {
    const isRoutine = ROUTINE.includes(line.kind) && !["request", "refusal", "report"].includes(lines[at + 1]?.kind);
    const last = groups.at(-1);
    if (isRoutine && isOpen && last?.[0].kind === line.kind) last.push(line);
    else groups.push([line]);
    isOpen = isRoutine;
  });
  return groups.flatMap((group) => (group.length > 2 ? [group] : group.map((line) => [line])));
}

/**
 * @param {{lines: Line[], omitted: number}} step
 * @param {Boxes} boxes
 */
function showDetails({ lines, omitted }, boxes) {
  const list = byId("lines");
  const hasStory = lines.some(({ kind }) => ["request", "refusal", "switch"].includes(kind));
  const shown = hasStory && input("fold-calls").checked ? fold(lines) : lines.map((line) => [line]);

  /**
   * @param {Element} parent
   * @param {Line} line
   */
  function showLine(parent, { kind, text, state }) {
    const item = append(parent, "li", kind, text);
    if (state !== undefined) boxes.pointFrom(item, state);
  }

  /** @param {Line[]} group */
  function showGroup(group) {
    if (group.length === 1) return showLine(list, group[0]);
    const details = append(append(list, "li", "more"), "details");
    append(details, "summary", "", `${group.length} calls: ${group.slice(0, 3).map((line) => line.text).join(", ")}`);
    const inner = append(details, "ol");
    for (const line of group) showLine(inner, line);
  }

  /** @param {number} start */
  function showFrom(start) {
    const end = start + PAGE_OF_LINES;
    shown.slice(start, end).forEach(showGroup);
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

