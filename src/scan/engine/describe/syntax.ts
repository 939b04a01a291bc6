import type { Node } from "web-tree-sitter";

/** The text of a file, with a way to parse a piece of it again. */
export interface Source {
  text: string;
  /** Parses `code` as if it stood at `offset`. */
  parse(code: string, offset: number): Node;
}

/**
 * A node of the syntax tree, without punctuation and comments. Every question to tree-sitter crosses into
 * WebAssembly, which would cost as much as the parse for a whole tree, so a node asks late and only once.
 */
export class SyntaxNode {
  readonly start: number;
  /** The child of its parent that comes before it. */
  previous: SyntaxNode | undefined;
  /** What the language makes of it. Null until that is asked. */
  meaning: unknown = null;
  #type: string | undefined;
  #end: number | undefined;
  #children: SyntaxNode[] | undefined;

  constructor(
    private readonly node: Node,
    readonly parent: SyntaxNode | undefined,
    readonly source: Source,
    private readonly offset = 0,
  ) {
    this.start = node.startIndex + offset;
  }

  get type(): string {
    this.#type ??= this.node.type;
    return this.#type;
  }

  get end(): number {
    this.#end ??= this.node.endIndex + this.offset;
    return this.#end;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get children(): SyntaxNode[] {
    if (this.#children) return this.#children;
    this.#children = [];
    for (const node of this.node.namedChildren) {
      const child = new SyntaxNode(node, this, this.source, this.offset);
      if (child.isComment()) continue;
      child.previous = this.#children.at(-1);
      this.#children.push(child);
    }
    return this.#children;
  }

  get first(): SyntaxNode | undefined {
    return this.children[0];
  }

  get last(): SyntaxNode | undefined {
    return this.children.at(-1);
  }

  /** The child that the grammar calls `name`. */
  field(name: string): SyntaxNode | undefined {
    const id = this.node.childForFieldName(name)?.id;
    return id === undefined ? undefined : this.children.find((child) => child.node.id === id);
  }

  fields(name: string): SyntaxNode[] {
    const ids = new Set(this.node.childrenForFieldName(name).map((child) => child.id));
    return this.children.filter((child) => ids.has(child.node.id));
  }

  child(...types: string[]): SyntaxNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  all(...types: string[]): SyntaxNode[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  /** The text between the first two children, or the only child's prefix. */
  get operator(): string {
    const [left, right] = this.children;
    const between = right ? this.source.text.slice(left?.end, right.start) : this.textBefore(left);
    return between.trim().split(/\s/, 1)[0] ?? "";
  }

  /** What the node says before one of its descendants, such as a declaration's keywords. */
  textBefore(descendant: SyntaxNode | undefined): string {
    return this.source.text.slice(this.start, descendant?.start ?? this.end);
  }

  /** Replaces the children by the parse of `code`, for what a grammar leaves as mere tokens. */
  parseAs(code: string, offset: number): SyntaxNode {
    const root = new SyntaxNode(this.source.parse(code, offset), this, this.source, offset);
    this.#children = [root];
    return root;
  }

  private isComment(): boolean {
    const initial = this.source.text[this.start];
    return (initial === "/" || initial === "#" || initial === "=") && this.type.endsWith("comment");
  }
}
