// Draws each plot from the numbers that it carries.

const TICK_LETTER_WIDTH = 6.8;

function shape(parent, name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

/** `lastDigit` is the power of ten of the last digit to show. */
function tickLabel(value, lastDigit, isScientific) {
  if (value === 0) return "0";
  if (!isScientific) return value.toFixed(Math.max(0, -lastDigit)).replace("-", "−");
  const exponent = Number(value.toExponential(12).split("e")[1]);
  const mantissa = Number(value.toExponential(Math.max(0, exponent - lastDigit)).split("e")[0]);
  return `${mantissa}×10^${exponent}`.replace(/^(-?)1×/, "$1").replaceAll("-", "−");
}

function drawTickLabel(svg, attributes, label) {
  const [base, exponent] = label.split("^");
  const text = shape(svg, "text", attributes, base);
  if (exponent) shape(text, "tspan", { dy: -5, "font-size": 9 }, exponent);
}

function multiples(step, low, high) {
  const first = Math.ceil(low / step);
  const count = Math.min(Math.floor(high / step) - first + 1, 50);
  return Array.from({ length: count }, (_, i) => (first + i) * step);
}

function roundStep(least) {
  const unit = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].find((factor) => factor * unit >= least) * unit;
}

function linearTicks(low, high, most, leastStep) {
  const step = roundStep(Math.max(high / most - low / most, leastStep));
  const size = Math.max(-low, high);
  const lastDigit = Math.floor(Math.log10(step) + 1e-9);
  const isScientific = (size >= 1e5 && step >= 1e4) || size < 1e-3;
  return multiples(step, low, high).map((at) => ({
    at,
    label: tickLabel(at, lastDigit, isScientific),
  }));
}

function logTicks(low, high, most) {
  const isScientific = low < -3 || high > 5;
  const factors = (high - low) * 3 <= most ? [1, 2, 5] : [1];
  const step = roundStep(Math.max((high - low) / most, 1));
  return multiples(step, Math.floor(low), high)
    .flatMap((power) =>
      factors.map((factor) => ({
        at: power + Math.log10(factor),
        label: tickLabel(Number(`${factor}e${power}`), power, isScientific),
      })),
    )
    .filter(({ at }) => at >= low && at <= high);
}

/** Maps values to shares of an axis's length. */
class Scale {
  constructor(values, kind) {
    this.isLog = kind === "log";
    this.extraTicks = [];
    const places = values.map((value) => this.place(value)).filter(Number.isFinite);
    this.isEmpty = places.length === 0;
    this.isWhole = places.every(Number.isInteger);
    const [low, high] = this.isEmpty ? [0, 0] : [Math.min(...places), Math.max(...places)];
    const isFlat = high - low <= 1e-13 * Math.abs(high);
    const margin = isFlat ? Math.abs(high) / 2 || 1 : 0.05 * high - 0.05 * low;
    [this.low, this.high] = [low - margin, high + margin];
  }

  place(value) {
    const extra = this.extraTicks.find((tick) => tick.value === value);
    if (extra) return extra.at;
    return value === null ? NaN : this.isLog ? Math.log10(value) : value;
  }

  /** Gives a value that the scale cannot hold a line of its own, above or below the rest. */
  makeRoom(value, label, end) {
    const room = (end === "high" ? 0.12 : -0.12) * (this.high - this.low);
    this.extraTicks.push({ value, label, at: this[end] + 0.7 * room, from: this[end] });
    this[end] += room;
  }

  share(place) {
    return (place / 2 - this.low / 2) / (this.high / 2 - this.low / 2);
  }

  ticks(most) {
    if (this.isEmpty) return this.extraTicks;
    const edge = (value, otherwise) =>
      this.extraTicks.find((tick) => tick.value === value)?.from ?? otherwise;
    const [low, high] = [edge(0, this.low), edge(null, this.high)];
    const ticks = this.isLog
      ? logTicks(low, high, most)
      : linearTicks(low, high, most, this.isWhole ? 1 : 0);
    return [...ticks, ...this.extraTicks];
  }
}

function readSeries(plot) {
  return [...plot.querySelectorAll("[data-x]")].map(({ className, dataset }) => ({
    className,
    kind: className.split(" ")[0],
    x: JSON.parse(dataset.x),
    y: JSON.parse(dataset.y),
    panes: dataset.panes ? dataset.panes.split(" ") : [],
  }));
}

function scalesFor(all, { xScale, yScale, guide }) {
  const marks = all.filter(({ kind }) => kind !== "line");
  const xs = marks.flatMap((series) => series.x);
  const ys = marks.flatMap((series) => series.y);
  if (guide === "diagonal") {
    return [new Scale([...xs, ...ys], xScale), new Scale([...xs, ...ys], yScale)];
  }
  const mirrored = guide === "zero" ? ys.map((value) => -value) : [];
  // A curve may have a pole, so it counts only near the range of the points.
  const ofPoints = new Scale(ys, yScale);
  const near = all
    .filter(({ kind }) => kind === "line")
    .flatMap((series) => series.y)
    .filter((value) => Math.abs(ofPoints.share(ofPoints.place(value)) - 0.5) < 0.75);
  const y = new Scale([...ys, ...mirrored, ...near], yScale);
  if (all.some(({ panes }) => panes.length)) {
    if (y.isLog && ys.includes(0)) y.makeRoom(0, "0", "low");
    if (ys.includes(null)) y.makeRoom(null, "none", "high");
  }
  return [new Scale(xs, xScale), y];
}

function pathThrough(points, isStepped) {
  return points
    .map((point, i) => {
      if (!point) return "";
      if (!points[i - 1]) return `M${point}`;
      return isStepped ? `H${point[0]}V${point[1]}` : `L${point}`;
    })
    .join("");
}

function drawSeries(area, series, toPixels, { xLabel, yLabel }) {
  const group = shape(area, "g", { class: series.className });
  const points = series.x.map((x, i) => toPixels(x, series.y[i]));
  if (series.kind === "line" || series.kind === "steps") {
    shape(group, "path", { d: pathThrough(points, series.kind === "steps") });
    return;
  }
  const r = points.length > 600 ? 1.6 : points.length > 150 ? 2.2 : 2.8;
  points.forEach((point, i) => {
    if (!point) return;
    const circle = shape(group, "circle", { cx: point[0], cy: point[1], r });
    if (!series.panes[i]) return;
    circle.dataset.shows = series.panes[i];
    circle.setAttribute("role", "button");
    shape(circle, "title", {}, `${xLabel} ${series.x[i]}, ${yLabel} ${series.y[i] ?? "none"}`);
  });
}

function drawPlot(plot) {
  const { clientWidth: width, clientHeight: height, dataset } = plot;
  const all = readSeries(plot);
  const [x, y] = scalesFor(all, dataset);
  const widest = (ticks) => TICK_LETTER_WIDTH * Math.max(1, ...ticks.map((t) => t.label.length));
  const yTicks = y.ticks(Math.floor(height / 36));
  const [left, top] = [widest(yTicks) + 28, 6];
  const [across, down] = [width - left - 12, height - top - 42];
  const xTicks = x.ticks(Math.max(2, Math.floor(across / Math.max(36, widest(x.ticks(6)) + 14))));
  const xPixel = (place) => across * x.share(place);
  const yPixel = (place) => down * (1 - y.share(place));

  plot.querySelector("svg")?.remove();
  const svg = shape(plot, "svg", {
    viewBox: `${-left} ${-top} ${width} ${height}`,
    role: "group",
    "aria-label": `${dataset.yLabel} against ${dataset.xLabel}`,
  });
  for (const { at, label } of xTicks) {
    shape(svg, "path", { class: "grid", d: `M${xPixel(at)},0V${down}` });
    drawTickLabel(svg, { class: "tick", x: xPixel(at), y: down + 16 }, label);
  }
  for (const { at, label } of yTicks) {
    shape(svg, "path", { class: "grid", d: `M0,${yPixel(at)}H${across}` });
    drawTickLabel(svg, { class: "tick left", x: -6, y: yPixel(at) + 4 }, label);
  }
  shape(svg, "rect", { class: "frame", width: across, height: down });
  shape(svg, "text", { x: across / 2, y: down + 35 }, dataset.xLabel);
  shape(svg, "text", { x: -down / 2, y: 12 - left, transform: "rotate(-90)" }, dataset.yLabel);

  const area = shape(svg, "svg", { width: across, height: down }); // It clips what it holds.
  const guide = { diagonal: `M0,${down}L${across},0`, zero: `M0,${yPixel(0)}H${across}` };
  if (dataset.guide) shape(area, "path", { class: "guide", d: guide[dataset.guide] });
  const toPixels = (xValue, yValue) => {
    const point = [xPixel(x.place(xValue)), yPixel(y.place(yValue))];
    if (!point.every(Number.isFinite)) return null;
    return point.map((pixel) => Math.max(-1e5, Math.min(1e5, pixel)).toFixed(1));
  };
  for (const series of all) drawSeries(area, series, toPixels, dataset);
  shape(area, "circle", { class: "marker" });
}

/** Draws the marker over the current point, which its neighbours might hide. */
function markPoint(point) {
  const marker = point.ownerSVGElement.querySelector(".marker");
  for (const name of ["cx", "cy"]) marker.setAttribute(name, point.getAttribute(name));
  marker.setAttribute("r", 5);
}

/** Points overlap, and fingers are wide. */
function nearestPoint(plot, { clientX, clientY }) {
  let [nearest, least] = [null, 24];
  for (const point of plot.querySelectorAll("[data-shows]")) {
    const { x, y, width, height } = point.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (distance < least) [nearest, least] = [point, distance];
  }
  return nearest;
}
