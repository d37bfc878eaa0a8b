// The assignment problem, by the Hungarian method.

/** For each row its column, all different, with the least sum of costs. */
export function assign(count: number, cost: (row: number, column: number) => number): number[] {
  const NONE = -1;
  const rowPrices = new Float64Array(count);
  const columns = Array.from({ length: count }, (_, number) => {
    return { number, price: 0, row: NONE, slack: 0, from: NONE, isReached: false };
  });
  for (let first = 0; first < count; first++) {
    // The cheapest chain of exchanges from this row that ends in a free column.
    for (const column of columns) Object.assign(column, { slack: Infinity, isReached: false });
    let [row, last] = [first, NONE];
    while (row !== NONE) {
      const open = columns.filter((column) => !column.isReached);
      for (const column of open) {
        const slack = cost(row, column.number) - (rowPrices[row] ?? 0) - column.price;
        if (slack < column.slack) [column.slack, column.from] = [slack, last];
      }
      const next = open.reduce((best, column) => (column.slack < best.slack ? column : best));
      const rise = next.slack;
      rowPrices[first] = (rowPrices[first] ?? 0) + rise;
      for (const column of columns) {
        if (column.isReached) {
          rowPrices[column.row] = (rowPrices[column.row] ?? 0) + rise;
          column.price -= rise;
        } else column.slack -= rise;
      }
      [next.isReached, row, last] = [true, next.row, next.number];
    }
    for (let column = columns[last]; column; column = columns[column.from]) {
      column.row = columns[column.from]?.row ?? first;
    }
  }
  return columns.sort((one, other) => one.row - other.row).map(({ number }) => number);
}
