/** A moment, in milliseconds since 1970, as the reader's own computer would write it. */
export function formatDate(milliseconds: number): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(milliseconds).toLocaleString(undefined, style);
}
