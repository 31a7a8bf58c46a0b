/** Words and numbers as the page shows them. */

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** "castShadows" and "nav_agent" become "Cast shadows" and "Nav agent". */
export function titleOf(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z]|2d)/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase()
    .replace(/\b(ui|ik|2d|fov|hdri|lut|ao|orm|gi|ssr|taa)\b/g, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) + 0;
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** "scenes/cave.sky.json" becomes "cave". */
export function stemOf(path: string): string {
  return fileName(path).replace(/(?<=.)\..*/, "");
}

export function slugOf(name: string): string {
  return (
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^_|_$/g, "") || "untitled"
  );
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}
