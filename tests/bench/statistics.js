export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** By nearest rank. */
export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1];
}

export function median(values) {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
