/** The source of a regular expression that matches this very text, in JavaScript under any flag and in Rust. */
export function regexLiteral(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
