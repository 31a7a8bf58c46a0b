/** The list beside the canvas: the script's handlers, states, fns, tests and variables. */
import { type Child, fill, h, iconButton } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { openContextMenu, openMenu } from "../../ui/menu";
import { headingOf, newBody } from "./bodies";
import type { Problem } from "./conversion";
import type { GraphDocument } from "./document";
import type { Body, Graph, GraphBehavior, Scope, State, Variable } from "./format";
import { askBody, askName, askVariable, type VariableKind } from "./forms";

interface Row<Member> {
  label: string;
  content: Child[];
  list: Member[];
  member: Member;
  change: () => Promise<Partial<Member> | undefined>;
  open?: () => void;
  extra?: Child;
}

const NOUNS = { handler: "handler", function: "fn", test: "test" };

export class Members {
  readonly element = h("nav", { className: "graph-members scroller", ariaLabel: "Members" });

  private rows = new Map<Body, HTMLElement>();
  private drawn?: { graph: Graph; outline: string };

  constructor(private readonly document: GraphDocument) {}

  /** The rows stay while the members do, or an edit that ends with a click on one would swallow that click. */
  draw(problems: Problem[]): void {
    const { graph, body: open } = this.document;
    const outline = JSON.stringify(graph, (key, value: unknown) =>
      key === "nodes" || key === "links" ? undefined : value,
    );
    if (graph !== this.drawn?.graph || outline !== this.drawn.outline) this.build(graph);
    this.drawn = { graph, outline };
    for (const [body, row] of this.rows) {
      const own = problems.filter(({ node }) => body.nodes.some(({ id }) => id === node));
      if (body === open && row.ariaCurrent !== "true") row.scrollIntoView({ block: "nearest" });
      row.ariaCurrent = String(body === open);
      row.classList.toggle(
        "bad",
        own.some(({ severity }) => severity === "error"),
      );
    }
  }

  private build(graph: Graph): void {
    this.rows = new Map();
    const main: GraphBehavior = {
      name: "Main",
      implicit: true,
      consts: [],
      vars: [],
      functions: [],
      handlers: [],
      states: [],
      tests: [],
    };
    const behaviors = graph.behaviors.length ? graph.behaviors : [main];
    const hasShared = graph.consts.length + graph.functions.length + graph.tests.length > 0;
    const title = (text: string): Child =>
      (hasShared || behaviors.length > 1) && h("div", "graph-scope ellipsis", text);
    fill(
      this.element,
      ...behaviors.flatMap((behavior) => [title(behavior.name), ...this.behaviorRows(behavior)]),
      ...(hasShared ? [title("The whole file"), ...this.scopeRows(graph)] : []),
    );
  }

  /** A script without a behavior gets one with its first member. */
  private add(owner: Scope, change: () => void): void {
    const { graph } = this.document;
    this.document.edit(() => {
      if (owner !== graph && !graph.behaviors.length) graph.behaviors.push(owner as GraphBehavior);
      change();
    });
  }

  private behaviorRows(behavior: GraphBehavior): Child[] {
    const addState = async (): Promise<void> => {
      const named = await askName("state");
      if (named) this.add(behavior, () => behavior.states.push({ ...named, handlers: [] }));
    };
    return [
      ...this.bodyRows("Handlers", "handler", behavior, behavior.handlers),
      this.heading("States", iconButton("plus", "Add a state", addState)),
      ...behavior.states.flatMap((state) => this.stateRows(behavior, state)),
      ...this.scopeRows(behavior, behavior.vars),
    ];
  }

  private scopeRows(scope: Scope, vars?: Variable[]): Child[] {
    const addVariable = async (kind: VariableKind): Promise<void> => {
      const variable = await askVariable(kind);
      if (variable) this.add(scope, () => (kind === "const" ? scope.consts : vars)?.push(variable));
    };
    const kinds: VariableKind[] = vars ? ["var", "param", "const"] : ["const"];
    const plus = iconButton("plus", "Add a variable", () =>
      openMenu(
        plus,
        kinds.map((kind) => ({ label: `New ${kind}…`, run: () => addVariable(kind) })),
      ),
    );
    return [
      ...this.bodyRows("Functions", "function", scope, scope.functions),
      this.heading("Variables", plus),
      ...(vars?.map((each) => this.variableRow(each.param ? "param" : "var", vars, each)) ?? []),
      ...scope.consts.map((each) => this.variableRow("const", scope.consts, each)),
      ...this.bodyRows("Tests", "test", scope, scope.tests),
    ];
  }

  private stateRows(behavior: GraphBehavior, state: State): Child[] {
    const row = this.row({
      label: `state ${state.name}`,
      content: [icon("controller"), h("span", "ellipsis", state.name)],
      list: behavior.states,
      member: state,
      change: () => askName("state", state),
      extra: iconButton("plus", `Add a handler to ${state.name}`, () =>
        this.addBody("handler", behavior, state.handlers),
      ),
    });
    const handlers = state.handlers.map((body) => this.bodyRow(state.handlers, body));
    return [row, h("div", { className: "graph-nested", role: "group", ariaLabel: state.name }, ...handlers)];
  }

  private bodyRows(title: string, kind: Body["kind"], owner: Scope, list: Body[]): Child[] {
    const plus = iconButton("plus", `Add a ${NOUNS[kind]}`, () => this.addBody(kind, owner, list));
    return [this.heading(title, plus), ...list.map((body) => this.bodyRow(list, body))];
  }

  private async addBody(kind: Body["kind"], owner: Scope, list: Body[]): Promise<void> {
    const declared = await askBody(kind);
    if (declared) this.add(owner, () => list.push((this.document.body = { ...newBody(kind), ...declared })));
  }

  private bodyRow(list: Body[], body: Body): HTMLElement {
    const label = headingOf(body);
    const row = this.row({
      label,
      content: [
        h("span", `graph-swatch family-${{ handler: "entry", function: "action", test: "test" }[body.kind]}`),
        h("span", "ellipsis", body.kind === "test" ? body.name : label.replace(/^fn /, "")),
      ],
      list,
      member: body,
      change: () => askBody(body.kind, body),
      open: () => this.document.open(body),
    });
    this.rows.set(body, row);
    return row;
  }

  private variableRow(kind: VariableKind, list: Variable[], variable: Variable): HTMLElement {
    return this.row({
      label: `${kind} ${variable.name}`,
      content: [
        h(
          "span",
          "ellipsis",
          h("span", "code-keyword", kind),
          ` ${variable.name}`,
          h("span", "muted", ` = ${variable.value}`),
        ),
      ],
      list,
      member: variable,
      change: () => askVariable(kind, variable),
    });
  }

  private heading(title: string, plus: HTMLElement): HTMLElement {
    return h("div", "graph-heading", h("h3", "spring", title), plus);
  }

  private row<Member extends object>({
    label,
    content,
    list,
    member,
    change,
    open,
    extra,
  }: Row<Member>): HTMLElement {
    const edit = async (): Promise<void> => {
      const changed = await change();
      if (changed) this.document.edit(() => Object.assign(member, changed));
    };
    const remove = (): void => this.document.edit(() => list.splice(list.indexOf(member), 1));
    const menu = [{ label: "Change…", run: edit }, { label: "Remove", icon: "trash", run: remove } as const];
    const more = iconButton("more", `More for ${label}`, () => openMenu(more, menu));
    const main = h("button", { className: "graph-member-name", ariaLabel: label, title: label }, ...content);
    main.onclick = open ?? edit;
    if (open) main.ondblclick = edit;
    const row = h("div", "graph-member", main, more, extra);
    row.oncontextmenu = (event) => openContextMenu(event, menu);
    return row;
  }
}
