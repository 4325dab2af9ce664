// Numbers as the pages write them.

/** Three significant digits, never with an exponent, and with a true minus sign. */
export function formatNumber(value: number): string {
  const digits = Math.abs(value) >= 100 || value === 0 ? { maximumFractionDigits: 0 } : threeDigits;
  return value.toLocaleString("en", digits).replace("-", "−");
}

const threeDigits = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };

export const decimal = (value: number, digits = 1) => value.toFixed(digits).replace("-", "−");

export const percent = (share: number) => `${Math.round(100 * share)}%`.replace("-", "−");

export const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}
