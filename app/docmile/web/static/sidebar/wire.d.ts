/** What passes between the sidebar and the add-on's script. Both are checked against this. */

export type Region = "body" | "header" | "footer" | "footnote";

/** As in the API's schema, where the fields of this and the next two are described. */
export interface EditorParagraph {
  path: number[];
  text: string;
  start: number;
  end: number;
}

export interface EditorSelection {
  tab_id: string;
  region: Region;
  sizes: number[];
  paragraphs: EditorParagraph[];
  before: string | null;
  after: string | null;
  cursor: boolean;
}

export interface EditorTarget {
  tab_id: string | null;
  region: Region;
  footnote: number | null;
  paths: { blocks: number; path: number[] }[];
  text: string;
  start: number;
  end: number;
  whole: boolean;
}

export interface Tokens {
  identity: string;
  access: string;
}

export interface Relayed {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string | null;
}

export interface Reply {
  status: number;
  body: string;
}

export interface Actions {
  tokens: { argument: null; value: Tokens };
  relay: { argument: Relayed; value: Reply };
  selection: { argument: null; value: EditorSelection | null };
  reveal: { argument: EditorTarget; value: null };
}

export type Failure =
  "MISSING_SCOPE" | "SEVERAL_ACCOUNTS" | "UNREACHABLE" | "SELECTION_UNREADABLE" | "PLACE_LOST";

/** Google may drop a null on the way, so only `failure` tells the two apart. */
export type Outcome<Value> = { value: Value } | { failure: Failure };

export type Handlers = {
  [Name in keyof Actions]: (argument: Actions[Name]["argument"]) => Outcome<Actions[Name]["value"]>;
};

/** `google.script.run`. */
export interface Runner {
  withSuccessHandler(handler: (outcome: any) => void): Runner;
  withFailureHandler(handler: (error: Error | null) => void): Runner;
  serveSidebar(account: string, name: keyof Actions, argument: unknown): void;
}
