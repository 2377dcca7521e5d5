// Exploring the tree. Only the nodes that are open to view exist in the document, so its size costs little.

const byId = (id) => document.getElementById(id);
const { title, sides, nodes } = JSON.parse(byId("data").textContent);
const [tree, edges, showPruned] = ["tree", "edges", "show-pruned"].map(byId);

// A node is a list of these fields, and comes before its children.
const [PARENT, FLAGS, MOVE, POSITION, VALUE, ROWS, COUNTS, RESERVES, COLUMN_LABELS, ROW_LABELS, DECISIVE, TILING, NAMES] =
  Array(13).keys();
const [BEST, PRUNED, SECOND_TO_MOVE, OVER, BEST_MOVE] = [1, 2, 4, 8, 16];
const [WIDTH, GAP, HEIGHT, ROW, MARGIN] = [120, 40, 26, 32, 16];

const has = (id, flag) => (nodes[id][FLAGS] & flag) !== 0;
const parentOf = (id) => nodes[id][PARENT];
const kindOf = (id) => (has(id, BEST) ? "best" : has(id, PRUNED) ? "pruned" : "visited");
const count = (number) => number.toLocaleString("en");

// How many nodes each subtree has, and how many of them are pruned.
const sizes = new Uint32Array(nodes.length).fill(1);
const prunedSizes = Uint32Array.from(nodes, (_, id) => has(id, PRUNED));
for (let id = nodes.length - 1; id > 0; id--) {
  sizes[parentOf(id)] += sizes[id];
  prunedSizes[parentOf(id)] += prunedSizes[id];
}

const open = new Set([0]);
let selected = 0;
// The nodes in view, from the top down, each with its ply.
let shown = new Map();

function childrenOf(id) {
  const children = [];
  for (let child = id + 1; child < id + sizes[id]; child += sizes[child]) {
    if (showPruned.checked || !has(child, PRUNED)) children.push(child);
  }
  return children;
}

// The best move of any node, on the root's best line or off it. It is shown even if it is pruned.
function followBestMove() {
  let child = selected + 1;
  if (sizes[selected] === 1) return;
  while (!has(child, BEST_MOVE)) child += sizes[child];
  showPruned.checked ||= has(child, PRUNED);
  select(child);
}

function drawNode(id, ply, left, top) {
  const [move, value] = [element("b", "", nodes[id][MOVE]), element("span", "", nodes[id][VALUE])];
  const item = element("div", `node ${kindOf(id)}`, move, value);
  item.id = `node-${id}`;
  item.title = nodes[id][MOVE];
  item.tabIndex = id === selected ? 0 : -1;
  item.style.cssText = `left: ${left}px; top: ${top}px; width: ${WIDTH}px`;
  item.setAttribute("role", "treeitem");
  item.setAttribute("aria-level", ply + 1);
  item.setAttribute("aria-selected", id === selected);
  if (sizes[id] > 1) item.setAttribute("aria-expanded", open.has(id));
  item.onclick = () => toggle(id);
  return item;
}

// A ply is a column. Children start beside their parent, or as soon below as there is room,
// so opening a node never moves it or its siblings.
function drawTree() {
  const items = document.createDocumentFragment();
  const paths = { best: "", visited: "", pruned: "" };
  const waiting = [{ id: 0, ply: 0, parentTop: MARGIN }];
  const freeTops = [];
  shown = new Map();
  while (waiting.length > 0) {
    const { id, ply, parentTop } = waiting.pop();
    const [left, top] = [MARGIN + ply * (WIDTH + GAP), Math.max(parentTop, freeTops[ply] ?? 0)];
    freeTops[ply] = top + ROW;
    shown.set(id, ply);
    items.append(drawNode(id, ply, left, top));
    const drop = top - parentTop;
    const curve = `c${GAP / 2} 0 ${GAP / 2} ${drop} ${GAP} ${drop}`;
    if (id > 0) paths[kindOf(id)] += `M${left - GAP} ${parentTop + HEIGHT / 2}${curve}`;
    const children = open.has(id) ? childrenOf(id) : [];
    for (const child of children.reverse()) waiting.push({ id: child, ply: ply + 1, parentTop: top });
  }
  tree.replaceChildren(items);
  edges.setAttribute("width", freeTops.length * (WIDTH + GAP));
  edges.setAttribute("height", Math.max(...freeTops) + MARGIN);
  for (const path of edges.children) path.setAttribute("d", paths[path.getAttribute("class")]);
}

function pictureOf(id) {
  const [node, labelled] = [nodes[id], nodes[id][ROW_LABELS] ? nodes[id] : nodes[0]];
  const labels = { columnLabels: labelled[COLUMN_LABELS], rowLabels: labelled[ROW_LABELS] };
  const look = { decisive: node[DECISIVE] ?? [], tiling: nodes[0][TILING], names: nodes[0][NAMES] };
  return { rows: node[ROWS], counts: node[COUNTS], reserves: node[RESERVES], ...labels, ...look };
}

function describe(id) {
  const path = [];
  for (let step = id; step > 0; step = parentOf(step)) path.push(nodes[step][MOVE]);
  const turn = has(id, OVER) ? "the game is over" : `${sides[Number(has(id, SECOND_TO_MOVE))]} to move`;
  const prunedBelow = prunedSizes[id] - has(id, PRUNED);
  const texts = {
    heading: `${id === 0 ? "The root" : `After ${nodes[id][MOVE]}`}: ${turn}`,
    value: `${nodes[id][VALUE]} for ${sides[Number(has(0, SECOND_TO_MOVE))]}`,
    status: { best: "visits it; on the best line", visited: "visits it", pruned: "skips it" }[kindOf(id)],
    below: sizes[id] === 1 ? "none" : `${count(sizes[id] - 1)}, of which ${count(prunedBelow)} pruned`,
    path: path.reverse().join(" ") || "none",
    position: nodes[id][POSITION],
  };
  for (const [name, text] of Object.entries(texts)) byId(name).textContent = text;
  if (nodes[id][ROWS]) byId("board").replaceChildren(...drawBoard(pictureOf(id), pictureOf(parentOf(id)), sides));
}

// Selects a node, or its nearest ancestor that is not hidden, and opens the way to it.
function select(id = selected) {
  while (!showPruned.checked && has(id, PRUNED)) id = parentOf(id);
  selected = id;
  for (let step = id; step > 0; step = parentOf(step)) open.add(parentOf(step));
  drawTree();
  describe(id);
  byId(`node-${id}`).focus({ preventScroll: true });
  // Its first child comes into view too, if there is room for both.
  for (const near of [childrenOf(id)[0], id]) {
    byId(`node-${near}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

// An open node that is not the selected one is only selected, so that looking at it closes nothing.
function toggle(id) {
  if (id !== selected || !open.delete(id)) open.add(id);
  select(id);
}

function stepAlongPly(step) {
  const column = [...shown.keys()].filter((id) => shown.get(id) === shown.get(selected));
  select(column[column.indexOf(selected) + step]);
}

const actions = {
  ArrowRight: () => select(childrenOf(selected)[0]),
  ArrowLeft: () => select(parentOf(selected)),
  ArrowUp: () => stepAlongPly(-1),
  ArrowDown: () => stepAlongPly(1),
  Enter: () => toggle(selected),
  " ": () => toggle(selected),
  b: followBestMove,
  l: () => select(nodes.findLastIndex((_, id) => has(id, BEST))),
  p: () => showPruned.click(),
  Home: () => {
    open.clear();
    open.add(0);
    select(0);
  },
};

document.onkeydown = (event) => {
  const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const pressesControl = ["Enter", " "].includes(event.key) && event.target.closest("nav");
  if (!action || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
byId("best-move").onclick = actions.b;
byId("best-line").onclick = actions.l;
byId("reset").onclick = actions.Home;
showPruned.onchange = () => select();

document.title = byId("title").textContent = title;
byId("summary").textContent = `${count(nodes.length)} nodes with the root; alpha-beta skips ${count(prunedSizes[0])}`;
select(0);
