/** The parts of the API's replies that the pages use. Offsets count code points. */

export interface Me {
  email: string;
  name: string | null;
  is_admin: boolean;
  model: string;
  offline: boolean;
  connected: boolean;
  can_audit_folders: boolean;
  csrf_token: string;
}

export interface Span {
  paragraph_id: number;
  start: number;
  end: number;
}

export interface Place extends Span {
  tab_id: string | null;
  segment_id: string | null;
  region: "body" | "header" | "footer" | "footnote";
  path: number[];
  text: string;
}

export interface Message {
  code: string;
  message: string;
  paragraph_id: number | null;
  number: number | null;
}

export type Severity = "error" | "suggestion" | "info";

export interface Highlight {
  number: number;
  text_to_highlight: string;
  severity: Severity;
  comment: string;
  replacement: string | null;
  key: string | null;
  place: Place;
}

export interface DiffPart {
  kind: "keep" | "delete" | "insert";
  text: string;
}

export interface Change {
  number: number;
  paragraph_id: number;
  tool: string;
  reason: string | null;
  diff: DiffPart[];
  formatting: string[];
  warnings: Message[];
  place: Place | null;
}

/** Something that the server has stored, and whose places it can find again. */
export interface Reply {
  reply_id: string;
  revision_id: string | null;
}

export interface Findings extends Reply {
  highlights: Highlight[];
  /** The number of the highlight to start at. */
  focus?: number | null;
}

export interface Intent {
  mode: "CHAT_ONLY" | "REFERENCE_HIGHLIGHT" | "UPDATE_BY_ID" | "REWRITE";
}

export interface AskRequest {
  instruction: string;
  selection: unknown;
  mode: "edit" | "chat";
  apply_fixes: boolean;
  conversation_id: string | null;
}

export type AskEvent =
  | { type: "intent"; intent: Intent }
  | { type: "delta"; text: string }
  | { type: "progress"; done: number; total: number };

export interface AskResult extends Findings {
  intent: Intent;
  answer: string;
  citations: { paragraph_id: number; place: Place }[];
  changes: Change[];
  rejected: Message[];
  warnings: Message[];
  has_selection: boolean;
  used_full_context: boolean;
  requires_confirmation: boolean;
  conversation_id: string | null;
  proposal_id: string | null;
  edit_id: string | null;
  applied: number[];
}

export interface ApplyResult {
  edit_id: string | null;
  applied: Change[];
  rejected: Message[];
  warnings: Message[];
  suggested: boolean;
}

export interface CommentResult {
  posted: number[];
  rejected: Message[];
}

export interface HistoryEntry {
  edit_id: string;
  created_at: string;
  kind: "edit" | "suggestion" | "undo";
  status: "applied" | "undone" | "partly_undone" | "pending" | "unknown" | "expired";
  summary: string;
  undoable: boolean;
  changes: Change[];
}

export interface RecentDocument {
  id: string;
  title: string;
  opened_at: string;
}

export interface Run {
  text: string;
  kind: string;
  marks: string[];
  link: string | null;
}

export interface Cell {
  table: number;
  row: number;
  column: number;
  row_span: number;
  column_span: number;
}

export interface Paragraph {
  id: number;
  text: string;
  kind: string;
  tab_id: string | null;
  segment_id: string | null;
  heading_level: number | null;
  list_depth: number | null;
  list_number: number | null;
  alignment: string | null;
  code: boolean;
  /** Outermost first. */
  cells: Cell[];
  runs: Run[];
}

export interface Tab {
  id: string | null;
  title: string;
  parent_id: string | null;
}

export interface Layout {
  document_id: string;
  title: string;
  revision_id: string | null;
  tabs: Tab[];
  paragraphs: Paragraph[];
}

export interface HouseStyle {
  accepted: string[];
  preferred: { avoid: string; use: string; note: string }[];
  banned: { term: string; note: string }[];
  notes: string;
  disabled_rules: string[];
  dismissed: string[];
}

export interface Styles {
  personal: HouseStyle;
  organisation: HouseStyle;
  can_edit_organisation: boolean;
}
