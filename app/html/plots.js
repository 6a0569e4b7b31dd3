// Draws a page's charts against time, from the figures that plot_data.c writes. All of them show
// one span of time, which the address keeps as #zoom=FROM-TO, in seconds.
"use strict";

const TICK_MS = 0.01;
const WIDTH = 960, LEFT = 56, RIGHT = 940, TOP = 30; // in the units of a chart's viewBox
const CELL = 2; // points that share a square of this size are drawn as one
const COLUMNS = (RIGHT - LEFT) / CELL;
const CROWD = 150; // more frames than this are too close to draw one by one
const NARROWEST_S = 0.002;

const charts = [];
const whole = {fromS: Infinity, toS: -Infinity};
let view = whole;

const xOf = timeS => LEFT + (RIGHT - LEFT) * (timeS - view.fromS) / (view.toS - view.fromS);
const timeAt = x => view.fromS + (view.toS - view.fromS) * (x - LEFT) / (RIGHT - LEFT);
const columnOf = timeS => Math.min(Math.floor((xOf(timeS) - LEFT) / CELL), COLUMNS - 1);

// Text only ever goes in as text, and never as markup.
function add(parent, tag, attributes = {}, text = "") {
  const space = tag == "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(space, tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return element;
}

// Reading the figures.

function numberReader(text) {
  const digits = [];
  [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"]
    .forEach((digit, value) => digits[digit.charCodeAt(0)] = value);
  let at = 0;
  const next = () => {
    const digit = digits[text.charCodeAt(at++)];
    return digit < 32 ? digit : digit - 32 + 32 * next();
  };
  return {next, nextMs: () => (next() || NaN) * TICK_MS - TICK_MS, hasMore: () => at < text.length};
}

// A frame stands at the time of its display or, if it has none, of its Present. NaN is unknown.
function readFrames(side, text, parts, {originS, causes}) {
  const frames = [], {next, nextMs, hasMore} = numberReader(text);
  for (let number = 0, presentMs = 0, shownMs = NaN; hasMore();) {
    const step = next(), sinceMs = next() * TICK_MS, state = next(), latencyMs = nextMs();
    const follows = step == 1 && frames.length > 0;
    number += step;
    presentMs += sinceMs;
    shownMs = follows ? shownMs : NaN;
    frames.push({
      side, number, timeS: originS + (presentMs + (latencyMs || 0)) / 1000, latencyMs,
      intervalMs: Math.max(presentMs + latencyMs - shownMs, 0), presentsMs: follows ? sinceMs : NaN,
      cpuMs: nextMs(), gpuMs: nextMs(), inPresentMs: nextMs(), stack: parts.map(nextMs),
      isDropped: (state & 1) > 0, isGenerated: (state & 2) > 0, cause: causes[state >> 2],
    });
    shownMs = isNaN(latencyMs) ? shownMs : presentMs + latencyMs;
  }
  return frames.sort((a, b) => a.timeS - b.timeS);
}

function indexAt(rows, timeS) {
  let low = 0;
  for (let high = rows.length; low < high;) {
    const middle = (low + high) >> 1;
    rows[middle].timeS < timeS ? low = middle + 1 : high = middle;
  }
  return low;
}

const inView = (rows, more = 0) =>
  rows.slice(indexAt(rows, view.fromS), indexAt(rows, view.toS + 1e-6) + more);

// Drawing.

function roundStep(rough) {
  const decade = 10 ** Math.floor(Math.log10(rough));
  return decade * [1, 2, 5, 10].find(factor => factor * decade >= rough * 0.999);
}

const addLabel = (svg, x, y, anchor, text, style = "dim") =>
  add(svg, "text", {x, y, "text-anchor": anchor, class: style}, text);

// Sets the chart's scale. Among many frames a stall must not flatten the rest, so the scale stops at
// some times the mean, and greater values go in a row of their own above it.
function drawAxes(chart, values, isCrowded) {
  const {svg, bottom} = chart, most = values.reduce((a, b) => Math.max(a, b), 0);
  const mean = values.reduce((a, b) => a + b, 0) / values.length;
  const wanted = Math.min(most, isCrowded ? 4 * mean : most) || 1;
  const step = roundStep(wanted / (bottom > 130 ? 5 : 3)), top = step * Math.ceil(wanted / step - 1e-6);
  const stepS = roundStep((view.toS - view.fromS) / (Math.abs(view.toS) < 1e5 ? 9 : 5));
  chart.yOf = value => value > top * 1.0001 ? TOP - 12 : bottom - (bottom - TOP) * value / top;
  for (let i = 0; i * step < top * 1.0001; i++) {
    add(svg, "path", {class: "grid", d: `M${LEFT} ${chart.yOf(i * step)}H${RIGHT}`});
    addLabel(svg, LEFT - 6, chart.yOf(i * step) + 4, "end", +(i * step).toPrecision(6));
  }
  if (most > top * 1.0001) addLabel(svg, LEFT - 6, TOP - 9, "end", "more");
  for (let i = Math.ceil(view.fromS / stepS); i * stepS <= view.toS; i++) {
    addLabel(svg, xOf(i * stepS), bottom + 15, "middle", `${+(i * stepS).toFixed(4)} s`);
  }
}

// Each point shows, on a faint bar over the values that its column passes through.
function drawCrowd(chart, group, rows, value) {
  const columns = [];
  let lastY;
  for (const row of rows) {
    const y = chart.yOf(value(row));
    if (isNaN(y)) continue;
    const column = columns[columnOf(row.timeS)] ??= {cells: [], low: lastY ?? y, high: lastY ?? y};
    column.cells[Math.floor(y / CELL)] = lastY = y;
    column.low = Math.min(column.low, y);
    column.high = Math.max(column.high, y);
  }
  let spread = "", points = "";
  columns.forEach(({cells, low, high}, i) => {
    const x = LEFT + (i + 0.5) * CELL;
    spread += `M${x} ${low.toFixed(1)}V${high.toFixed(1)}`;
    cells.forEach((y, cell) => {
      if (!(cell - 1 in cells)) points += `M${x} ${y.toFixed(1)}`;
      if (!(cell + 1 in cells)) points += `V${y.toFixed(1)}`;
    });
  });
  add(group, "path", {class: "spread", d: spread});
  add(group, "path", {class: "points", d: points});
}

function drawSingles(chart, group, rows, value) {
  for (const row of rows.filter(row => value(row) >= 0)) {
    const x = xOf(row.timeS), y = chart.yOf(value(row));
    add(group, "path", {class: "spread", d: `M${x} ${chart.bottom}V${y}`});
    add(group, "circle", {cx: x, cy: y, r: row.side == "recorded" ? 4 : 2.5});
  }
}

function drawPoints(chart) {
  const {value} = chart, shown = chart.sides.map(side => inView(side.rows));
  const isCrowded = shown.some(rows => rows.length > CROWD);
  const values = [];
  for (const rows of shown) {
    for (const row of rows) {
      if (value(row) >= 0) values.push(value(row));
    }
  }
  drawAxes(chart, values, isCrowded);
  chart.sides.forEach((side, i) => (isCrowded ? drawCrowd : drawSingles)(
    chart, add(chart.svg, "g", {class: side.style}), shown[i], value));
  if (chart.marksCauses) drawCauses(chart, shown.at(-1), isCrowded);
}

// Late and dropped frames get a tick, and as many as there is room for get words, longest first.
function drawCauses(chart, frames, isCrowded) {
  const marked = frames.filter(frame => frame.cause), taken = [];
  for (const [style, isDropped] of [["dropped", true], ["late", false]]) {
    const columns = new Set(marked.filter(f => f.isDropped == isDropped).map(f => columnOf(f.timeS)));
    const d = [...columns].map(i => `M${LEFT + (i + 0.5) * CELL} ${isDropped ? 0 : 6}v5`).join("");
    add(chart.svg, "path", {class: `tick ${style}`, d});
  }
  if (isCrowded) return;
  for (const frame of marked.sort((a, b) => (b.intervalMs || 0) - (a.intervalMs || 0))) {
    const text = `${frame.number}${frame.isDropped ? " dropped" : ""}: ${frame.cause}`;
    const width = 6.5 * text.length, at = xOf(frame.timeS);
    const x = at + 7 + width < WIDTH ? at + 7 : at - 7 - width;
    const y = frame.isDropped ? TOP - 7 : chart.yOf(frame.intervalMs) - 4;
    if (y > 0 && taken.every(t => x > t.x + t.width || t.x > x + width || Math.abs(t.y - y) > 13)) {
      taken.push({x, y, width});
      addLabel(chart.svg, x > at ? x : at - 7, y, x > at ? "start" : "end", text, "cause");
    }
  }
}

// A bar covers the time since the row before. Rows that share a column make one bar, of their mean.
function stackedBars(rows) {
  const bars = [];
  for (const row of rows) {
    if (isNaN(row.stack[0])) continue;
    const right = Math.min(LEFT + (columnOf(row.timeS) + 1) * CELL, RIGHT), last = bars.at(-1);
    const left = Math.max(Math.min(xOf(row.timeS - (row.intervalMs || 0) / 1000) - CELL, right - CELL),
                          last?.right ?? LEFT);
    if (right != last?.right) bars.push({left, right, count: 0, sums: row.stack.map(() => 0)});
    const bar = bars.at(-1);
    bar.count++;
    for (let i = 0; i < bar.sums.length; i++) bar.sums[i] += row.stack[i];
  }
  return bars;
}

function drawStack(chart) {
  const bars = stackedBars(inView(chart.sides[0].rows, 1));
  const heightOf = (bar, layers) => bar.sums.slice(0, layers).reduce((a, b) => a + b, 0) / bar.count;
  drawAxes(chart, bars.map(bar => heightOf(bar)), chart.isPerFrame && bars.length > CROWD);
  chart.names.forEach((_, i) => add(chart.svg, "path", {
    class: `area c${i}`, "shape-rendering": "crispEdges",
    d: bars.filter(bar => bar.sums[i] > 0).map(bar => `M${bar.left} ${chart.yOf(heightOf(bar, i))}` +
      `V${chart.yOf(heightOf(bar, i + 1))}H${bar.right}V${chart.yOf(heightOf(bar, i))}Z`).join(""),
  }));
}

function draw(chart) {
  chart.drawnView = view;
  chart.svg.replaceChildren();
  (chart.value ? drawPoints : drawStack)(chart);
  chart.cursor = add(chart.svg, "rect", {class: "cursor", height: chart.bottom});
}

// A long capture's charts are slow to draw, so those out of sight wait, and the others are drawn a
// few at a time with the user's input in between.
let drawRequest;
function drawSoon() {
  cancelAnimationFrame(drawRequest);
  drawRequest = requestAnimationFrame(() => {
    const untilMs = performance.now() + 20;
    for (const chart of charts.filter(chart => chart.drawnView != view)) {
      const box = chart.svg.getBoundingClientRect();
      if (performance.now() > untilMs) return drawSoon();
      if (box.bottom > 0 && box.top < innerHeight) draw(chart);
    }
  });
}

// Zooming and hovering.

function setView(fromS, toS) {
  const spanS = Math.min(Math.max(toS - fromS, NARROWEST_S), whole.toS - whole.fromS);
  fromS = Math.max(Math.min(fromS, whole.toS - spanS), whole.fromS);
  view = spanS < whole.toS - whole.fromS ? {fromS, toS: fromS + spanS} : whole;
}

function followAddress() {
  const [, from, to] = location.hash.match(/^#zoom=(-?\d+\.?\d*)-(-?\d+\.?\d*)$/) ?? [];
  from ? setView(+from, +to) : view = whole;
  drawSoon();
}

// Browsers refuse a flood of changes to the address, so it follows once the zooming rests.
let addressTimer;
function zoom(fromS, toS) {
  setView(fromS, toS);
  drawSoon();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", view == whole ? "#zoom=all" :
    `#zoom=${view.fromS.toFixed(4)}-${view.toS.toFixed(4)}`), 200);
}

// The nearest point in both directions, so that a spike can be picked out of a crowd.
function rowNear(chart, {x, y}) {
  let best, least = Infinity;
  for (const {rows} of chart.sides) {
    const first = indexAt(rows, timeAt(x - 8)), end = indexAt(rows, timeAt(x + 8));
    for (const row of rows.slice(Math.max(first - 1, 0), end + 1)) {
      const rowY = chart.value ? chart.yOf(chart.value(row)) || 0 : y;
      const distance = Math.hypot(xOf(row.timeS) - x, (rowY - y) / 4);
      if (distance <= least && row.timeS >= view.fromS && row.timeS <= view.toS) [best, least] = [row, distance];
    }
  }
  return best;
}

function moveCursors(fromX, toX) {
  for (const {cursor} of charts) {
    cursor.setAttribute("x", Math.min(fromX, toX));
    cursor.setAttribute("width", Math.abs(toX - fromX));
  }
}

function hover(chart, point, event) {
  const row = point && rowNear(chart, point), tip = document.getElementById("tip");
  tip.hidden = !row;
  if (!row) return moveCursors(0, 0);
  moveCursors(xOf(row.timeS) - 1, xOf(row.timeS) + 1);
  tip.textContent = chart.describe(row);
  tip.style.left = `${Math.max(Math.min(event.clientX + 16, innerWidth - tip.offsetWidth - 20), 0)}px`;
  tip.style.top = `${event.clientY + (event.clientY < innerHeight / 2 ? 16 : -16 - tip.offsetHeight)}px`;
}

// A chart that slides under the pointer while the page scrolls must not catch the wheel.
let scrolledMs = -Infinity;
function onWheel(event, x) {
  const spanS = view.toS - view.fromS, atS = timeAt(x), unit = event.deltaMode ? 30 : 1;
  const pans = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
  if (x < LEFT || event.timeStamp - scrolledMs < 400 || (view == whole && event.deltaY >= 0)) return;
  event.preventDefault();
  const factor = pans ? 1 : 2 ** (event.deltaY * unit / 200);
  const shiftS = pans ? spanS * (event.deltaX || event.deltaY) * unit / 800 : 0;
  const fromS = atS - (atS - view.fromS) * factor + shiftS;
  if (spanS * factor >= NARROWEST_S) zoom(fromS, fromS + spanS * factor);
}

function listen(chart) {
  const {svg} = chart;
  const pointOf = event => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  let dragX;
  svg.onpointerdown = event => {
    if (event.button != 0) return;
    dragX = pointOf(event).x;
    svg.setPointerCapture(event.pointerId);
    hover(chart, pointOf(event), event);
  };
  svg.onpointermove = event =>
    dragX === undefined ? hover(chart, pointOf(event), event) : moveCursors(dragX, pointOf(event).x);
  svg.onpointerup = event => {
    const {x} = pointOf(event);
    if (Math.abs(x - dragX) > 4) zoom(timeAt(Math.min(x, dragX)), timeAt(Math.max(x, dragX)));
    dragX = undefined;
  };
  svg.onpointercancel = svg.onpointerleave = () => (dragX = undefined, hover(chart));
  svg.ondblclick = () => zoom(whole.fromS, whole.toS);
  svg.addEventListener("wheel", event => (hover(chart), onWheel(event, pointOf(event).x)), {passive: false});
}

// The charts.

function addChart(parent, title, height, key, chart) {
  const figure = add(parent, "figure", {class: "plot"});
  const keyLine = add(add(figure, "figcaption", {}, title), "span", {class: "key"});
  for (const {name, style} of key) {
    const entry = add(keyLine, "span");
    add(entry, "i", {class: style});
    entry.append(name);
  }
  chart.bottom = TOP + height;
  chart.svg = add(figure, "svg", {viewBox: `0 0 ${WIDTH} ${chart.bottom + 20}`, role: "img", "aria-label": title});
  for (const {rows} of chart.sides.filter(side => side.rows.length > 0)) {
    whole.fromS = Math.min(whole.fromS, rows[0].timeS - NARROWEST_S);
    whole.toS = Math.max(whole.toS, rows.at(-1).timeS + NARROWEST_S);
  }
  listen(chart);
  charts.push(chart);
}

function addStack(parent, title, names, rows, describe, isPerFrame = false) {
  const key = names.map((name, i) => ({name, style: `c${i}`})).filter((_, i) => rows.some(row => row.stack[i] > 0));
  if (key.length > 0) addChart(parent, title, 90, key, {sides: [{rows}], names, describe, isPerFrame});
}

const listValues = (pairs, digits) =>
  pairs.filter(([, value]) => !isNaN(value)).map(([name, value]) => `${name} ${value.toFixed(digits)}`).join(", ");
const listStack = (names, row, digits) =>
  listValues(names.map((name, i) => [name, row.stack[i] || NaN]), digits);

function describeFrame(frame, parts) {
  const event = frame.isDropped ? "dropped, presented" : isNaN(frame.latencyMs) ? "presented" : "displayed";
  return [
    `Frame ${frame.number}${frame.isGenerated ? " (generated)" : ""}, ${frame.side}: ${event} at ${frame.timeS.toFixed(4)} s`,
    frame.cause && `${frame.isDropped ? "Dropped" : "Late"}: ${frame.cause}`,
    listValues([["between displays", frame.intervalMs], ["between Presents", frame.presentsMs], ["latency", frame.latencyMs]], 2),
    listValues([[frame.side == "recorded" ? "outside Present" : "CPU", frame.cpuMs], ["GPU", frame.gpuMs], ["in Present", frame.inPresentMs]], 2),
    frame.stack[0] >= 0 && `Parts: ${listStack(parts, frame, 2)}`,
  ].filter(Boolean).join("\n  ");
}

function addSection() {
  const section = document.createElement("section");
  document.currentScript.before(section);
  return section;
}

function plotFrames(data) {
  const section = addSection(), hasRecording = "recorded" in data, name = hasRecording ? "predicted" : "simulated";
  const own = {name, style: "simulated", rows: readFrames(name, data.simulated, data.parts, data)};
  const sides = !hasRecording ? [own] :
    [{name: "recorded", style: "recorded", rows: readFrames("recorded", data.recorded, [], data)}, own];
  const twins = frame => data.isPaired ? sides.map(side => side.rows.find(f => f.number == frame.number)) : [frame];
  const describe = frame => twins(frame).filter(Boolean).reverse().map(f => describeFrame(f, data.parts)).join("\n");
  const help = add(section, "p", {class: "note"}, "Drag or turn the wheel to zoom, and add Shift to the wheel to pan. " +
    "Point at a frame for its times in ms. ");
  add(help, "button", {}, "Show all").onclick = () => zoom(whole.fromS, whole.toS);
  const marks = [{name: "late", style: "late"}, {name: "dropped", style: "dropped"}];
  const addPoints = (title, value, marksCauses = false) => {
    const known = sides.filter(side => side.rows.some(frame => value(frame) > 0));
    if (known.length == 0 && !marksCauses) return;
    const shown = marksCauses && !known.includes(own) ? [...known, own] : known;
    addChart(section, title, marksCauses ? 150 : 66, marksCauses ? [...shown, ...marks] : shown,
             {sides: shown, value, describe, marksCauses});
  };
  addPoints("Time between displays, ms", frame => frame.intervalMs, true);
  addPoints("Latency from Present to display, ms", frame => frame.latencyMs);
  addPoints(`CPU time, ms${hasRecording ? "; as recorded, all time outside Present" : ""}`, frame => frame.cpuMs);
  addPoints("GPU time, ms", frame => frame.gpuMs);
  addPoints("Time inside Present, ms", frame => frame.inPresentMs);
  addPoints("Time between Presents, ms", frame => frame.presentsMs);
  addStack(section, `From a frame's start to its display, ${name} ms`, data.parts, own.rows, describe, true);
}

function plotTraffic({originS, clients, samples}) {
  const rows = samples.map(([ticks, ...stack], i) => ({
    timeS: originS + ticks * TICK_MS / 1000, intervalMs: (ticks - (samples[i - 1]?.[0] ?? 0)) * TICK_MS, stack,
  }));
  addStack(addSection(), "Traffic in GB/s, by client", clients, rows,
           row => `${row.intervalMs.toFixed(1)} ms until ${row.timeS.toFixed(3)} s, in GB/s\n  ${listStack(clients, row, 3)}`);
}

addEventListener("DOMContentLoaded", () => {
  add(document.body, "div", {id: "tip", hidden: ""});
  for (const link of document.querySelectorAll("a[href^='#zoom']")) {
    link.onclick = () => link.closest("table").scrollIntoView();
  }
  addEventListener("hashchange", followAddress);
  addEventListener("resize", drawSoon);
  addEventListener("beforeprint", () => charts.forEach(draw));
  addEventListener("scroll", event => (scrolledMs = event.timeStamp, drawSoon()));
  followAddress();
  charts.forEach(draw);
});
