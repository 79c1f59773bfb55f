/** Generated from the OpenAPI description by `make types`. Offsets count code points. */

export type AskEvent = IntentEvent | DeltaEvent | ProgressEvent;

export interface Acceptance {
  only?: number[] | null;
  suggest?: boolean;
  leave_out?: LeftOut[];
}
export interface LeftOut {
  change: number;
  occurrences: number[];
}
export interface AddComment {
  tool: "add_comment";
  paragraph_id: number;
  find?: string | null;
  text: string;
}
export interface AddFootnote {
  tool: "add_footnote";
  paragraph_id: number;
  find: string;
  text: string;
}
export interface AddTab {
  tool: "add_tab";
  title: string;
  markdown: string;
  paragraph_id?: number | null;
}
export interface ApplyResult {
  edit_id: string | null;
  applied: ChangeView[];
  rejected: Message[];
  warnings: Message[];
  suggested: boolean;
  address: string | null;
}
export interface ChangeView {
  number: number;
  paragraph_id: number;
  tool: string;
  find: string | null;
  replace: string | null;
  original_text: string | null;
  new_text: string | null;
  reason: string | null;
  arguments: {
    [k: string]: unknown;
  };
  diff: DiffPart[];
  move: MoveView | null;
  formatting: string[];
  warnings: Message[];
  held: boolean;
  needs: "edit" | "comment" | "read";
  can_suggest: boolean;
  recovery: string[];
  cell: string | null;
  occurrences: Occurrence[];
  place: Place | null;
  address: string | null;
}
export interface DiffPart {
  kind: "keep" | "delete" | "insert";
  text: string;
}
export interface MoveView {
  text: string;
  diff: DiffPart[];
}
export interface Message {
  code: string;
  message: string;
  paragraph_id: number | null;
  number: number | null;
  old_text: string | null;
  new_text: string | null;
}
export interface Occurrence {
  number: number;
  place: Place;
  tab: string;
  before: string;
  after: string;
  replacement: string | null;
}
export interface Place {
  paragraph_id: number;
  start: number;
  end: number;
  tab_id: string | null;
  segment_id: string | null;
  region: "body" | "header" | "footer" | "footnote";
  path: number[];
  text: string;
}
export interface IntentEvent {
  type: "intent";
  intent: Intent;
}
export interface Intent {
  thought: string;
  mode: "CHAT_ONLY" | "REFERENCE_HIGHLIGHT" | "UPDATE_BY_ID" | "REWRITE";
  confidence: number;
  response_style: ("concise" | "bullet_points" | "detailed") | null;
  highlight_strategy:
    ("errors" | "mentions" | "suggestions" | "structure" | "consistency" | "all") | null;
  modification_type: ("fix" | "improve" | "expand" | "simplify" | "translate" | "edit") | null;
  keywords: string[];
  target_paragraphs: number[];
  scope: "selection" | "paragraph" | "document";
  requires_confirmation: boolean;
  is_question: boolean;
  language: "ca" | "es" | "en";
  routed_by: "rules" | "model";
  in_steps: boolean;
  as_suggestion: boolean;
  is_draft: boolean;
}
export interface DeltaEvent {
  type: "delta";
  text: string;
}
export interface ProgressEvent {
  type: "progress";
  done: number;
  total: number;
  step: string | null;
  message: string | null;
}
export interface AskRequest {
  instruction: string;
  selection?: string | SelectedSpans | EditorSelection | null;
  tab?: string | null;
  with_documents?: string[];
  mode?: "edit" | "chat";
  apply?: boolean;
  suggest?: boolean;
  apply_fixes?: boolean;
  confirm?: boolean;
  dry_run?: boolean;
  conversation_id?: string | null;
}
export interface SelectedSpans {
  spans: SelectedSpan[];
  text: string;
}
export interface SelectedSpan {
  paragraph_id: number;
  start: number;
  end: number;
}
export interface EditorSelection {
  tab_id: string | null;
  region: "body" | "header" | "footer" | "footnote";
  sizes: number[];
  paragraphs: EditorParagraph[];
  before?: string | null;
  after?: string | null;
  cursor?: boolean;
}
export interface EditorParagraph {
  path: number[];
  text: string;
  start: number;
  end: number;
}
export interface AskResult {
  intent: Intent;
  answer: string;
  citations: Citation[];
  claims: ClaimView[];
  highlights: Highlight[];
  changes: ChangeView[];
  rejected: Message[];
  warnings: Message[];
  checked: Checked | null;
  has_selection: boolean;
  used_full_context: boolean;
  proposal_id: string | null;
  edit_id: string | null;
  address: string | null;
  usage: Usage;
  reply_id: string | null;
  conversation_id: string | null;
  document_id: string;
  revision_id: string | null;
  requires_confirmation: boolean;
  applied: number[];
  context: string | null;
}
export interface Citation {
  paragraph_id: number;
  place: Place;
  supported: boolean | null;
  document_id: string;
  title: string;
  url: string | null;
  marker: number;
}
export interface ClaimView {
  start: number;
  end: number;
  text: string;
  paragraph_ids: number[];
  supported: boolean | null;
}
export interface Highlight {
  number: number;
  paragraph_id: number;
  text_to_highlight: string;
  severity: "error" | "suggestion" | "info";
  comment: string;
  start: number;
  end: number;
  replacement: string | null;
  key: string | null;
  place: Place;
  rule: string | null;
  check: ("proofreading" | "style" | "structure" | "consistency" | "model") | null;
  related: Place[];
  mends: MendView[];
}
export interface MendView {
  place: Place;
  replacement: string;
}
export interface Checked {
  checks: ("proofreading" | "style" | "structure" | "consistency" | "model")[];
  scope: "document" | "part";
  paragraph_ids: number[] | null;
}
export interface Usage {
  model: string;
  calls: number;
  input_tokens: number;
  output_tokens: number;
  total_tokens: number;
}
export interface AstEdit {
  tool: "ast_edit";
  paragraph_id: number;
  rename?: string | null;
  to?: string | null;
  node?: string | null;
  code?: string | null;
}
export interface AuditChanges {
  name?: string;
  targets?: string[];
  checks?: ("proofreading" | "style" | "structure" | "consistency" | "model")[];
  model_tokens?: number;
  action?: "report" | "comment" | "suggest" | "fix";
  cron?: string | null;
  timezone?: string;
  service_account?: boolean;
  digest?: boolean;
  language?: ("ca" | "es" | "en") | null;
}
export interface AuditList {
  audits: AuditView[];
  workers: number;
  can_send_digest: boolean;
  can_use_service_account: boolean;
}
export interface AuditView {
  id: string;
  definition: Definition;
  owner: string | null;
  own: boolean;
  paused: boolean;
  pause_reason: Message | null;
  next_run: string | null;
  last_run: RunView | null;
  uses_drive: boolean;
}
export interface Definition {
  name: string;
  targets: string[];
  checks: ("proofreading" | "style" | "structure" | "consistency" | "model")[];
  model_tokens: number;
  action: "report" | "comment" | "suggest" | "fix";
  cron: string | null;
  timezone: string;
  service_account: boolean;
  digest: boolean;
  language: ("ca" | "es" | "en") | null;
}
export interface RunView {
  id: string;
  status: "queued" | "running" | "finished" | "failed" | "cancelled";
  started_at: string;
  finished_at: string | null;
  listed: boolean;
  totals: Totals;
  tokens: number;
  error: Message | null;
  warning: Message | null;
  measured: boolean;
  edits: number;
}
export interface Totals {
  checked: number;
  unchanged: number;
  failed: number;
  pending: number;
  open: number;
  new: number;
  errors: number;
  resolved: number;
}
export interface BannedTerm {
  term: string;
  note: string;
}
export interface CellLayout {
  table: number;
  row: number;
  column: number;
  row_span: number;
  column_span: number;
}
export interface Changes {
  changes: (
    | FindReplace
    | Rewrite
    | UpsertSection
    | ReplaceTerm
    | InsertParagraph
    | DeleteParagraph
    | SetHeadingLevel
    | MoveSection
    | MoveParagraphs
    | Renumber
    | FormatText
    | FormatParagraph
    | AddFootnote
    | SetTableCell
    | InsertTableRow
    | DeleteTableRow
    | InsertTableColumn
    | DeleteTableColumn
    | InsertTable
    | DeleteTable
    | AstEdit
    | UpsertCodeBlock
    | AddComment
    | ReplyToComment
    | SettleSuggestion
    | AddTab
    | CreateDocument
  )[];
  suggest?: boolean;
}
export interface FindReplace {
  tool?: "find_replace";
  paragraph_id: number;
  find: string;
  replace: string;
  reason?: string | null;
}
export interface Rewrite {
  tool?: "rewrite";
  paragraph_id: number;
  original_text?: string | null;
  new_text: string;
  reason?: string | null;
}
export interface UpsertSection {
  tool: "upsert_section";
  heading: string;
  markdown: string;
  after?: string | null;
  paragraph_id?: number | null;
}
export interface ReplaceTerm {
  tool: "replace_term";
  find: string;
  replace: string;
}
export interface InsertParagraph {
  tool: "insert_paragraph";
  paragraph_id: number;
  text: string;
  before?: boolean;
  kind?: ("paragraph" | "bullet" | "number") | null;
}
export interface DeleteParagraph {
  tool: "delete_paragraph";
  paragraph_id: number;
  last_id?: number | null;
  original_text?: string | null;
}
export interface SetHeadingLevel {
  tool: "set_heading_level";
  paragraph_id: number;
  level: number;
}
export interface MoveSection {
  tool: "move_section";
  heading: string;
  after?: string | null;
  before?: string | null;
  paragraph_id?: number | null;
}
export interface MoveParagraphs {
  tool: "move_paragraphs";
  paragraph_id: number;
  last_id?: number | null;
  after_id: number;
}
export interface Renumber {
  tool: "renumber";
}
export interface FormatText {
  tool: "format_text";
  paragraph_id?: number | null;
  find?: string | null;
  bold?: boolean | null;
  italic?: boolean | null;
  underline?: boolean | null;
  strikethrough?: boolean | null;
  color?: string | null;
  highlight?: string | null;
  size?: number | null;
  link?: string | null;
}
export interface FormatParagraph {
  tool: "format_paragraph";
  paragraph_id: number;
  last_id?: number | null;
  alignment?: ("left" | "center" | "right" | "justify") | null;
  kind?: ("paragraph" | "bullet" | "number") | null;
}
export interface SetTableCell {
  tool: "set_table_cell";
  row: string;
  column: string;
  text: string;
  paragraph_id?: number | null;
}
export interface InsertTableRow {
  tool: "insert_table_row";
  paragraph_id: number;
  cells: string[];
  before?: boolean | null;
}
export interface DeleteTableRow {
  tool: "delete_table_row";
  paragraph_id: number;
}
export interface InsertTableColumn {
  tool: "insert_table_column";
  paragraph_id: number;
  cells: string[];
  before?: boolean;
}
export interface DeleteTableColumn {
  tool: "delete_table_column";
  paragraph_id: number;
}
export interface InsertTable {
  tool: "insert_table";
  paragraph_id: number;
  rows: string[][];
}
export interface DeleteTable {
  tool: "delete_table";
  paragraph_id: number;
}
export interface UpsertCodeBlock {
  tool: "upsert_code_block";
  paragraph_id: number;
  name: string;
  code: string;
}
export interface ReplyToComment {
  tool: "reply_to_comment";
  comment_id: string;
  text?: string | null;
  resolve?: boolean | null;
  paragraph_id?: number | null;
}
export interface SettleSuggestion {
  tool: "settle_suggestion";
  suggestion_id: string;
  accept: boolean;
  paragraph_id?: number | null;
}
export interface CreateDocument {
  tool: "create_document";
  title: string;
  markdown: string;
  paragraph_id?: number | null;
}
export interface CheckResult {
  document_id: string;
  title: string;
  revision_id: string | null;
  reply_id: string | null;
  summary: string;
  checked: Checked;
  highlights: FindingInContext[];
  warnings: Message[];
}
export interface FindingInContext {
  number: number;
  paragraph_id: number;
  text_to_highlight: string;
  severity: "error" | "suggestion" | "info";
  comment: string;
  start: number;
  end: number;
  replacement: string | null;
  key: string | null;
  place: Place;
  rule: string | null;
  check: ("proofreading" | "style" | "structure" | "consistency" | "model") | null;
  related: Place[];
  mends: MendView[];
  before: string;
  after: string;
}
export interface Checking {
  checks?: ("proofreading" | "style" | "structure" | "consistency" | "model")[] | null;
}
export interface CommentResult {
  posted: number[];
  rejected: Message[];
  edit_id: string | null;
}
export interface CommentView {
  comment_id: string;
  resolved: boolean;
  quote: string;
  places: Place[];
  posts: PostView[];
}
export interface PostView {
  post_id: string;
  author: string | null;
  me: boolean;
  text: string;
  created_at: string | null;
  action: ("resolve" | "reopen") | null;
}
export interface Comments {
  highlights?: number[] | null;
}
export interface Comparison {
  old: Version;
  new: Version;
  summary: string;
  changes: RevisionView[];
}
export interface Version {
  document_id: string;
  title: string;
  revision_id: string | null;
}
export interface RevisionView {
  kind: "changed" | "removed" | "added" | "moved" | "renumbered";
  of_substance: boolean;
  old_clause: string | null;
  new_clause: string | null;
  old_paragraph_ids: number[];
  new_paragraph_ids: number[];
  diff: DiffPart[];
  meaning: MeaningChange[];
}
export interface MeaningChange {
  kind:
    | "fact"
    | "exchange"
    | "negation"
    | "opposite"
    | "duty"
    | "bound"
    | "condition"
    | "name"
    | "content";
  old: string | null;
  new: string | null;
}
export interface ConversationList {
  conversations: ConversationSummary[];
}
export interface ConversationSummary {
  conversation_id: string;
  title: string;
  turns: number;
  updated_at: string;
}
export interface Dismissals {
  keys: string[];
}
export interface DocumentLayout {
  document_id: string;
  title: string;
  revision_id: string | null;
  tabs: TabLayout[];
  comments: ThreadLayout[];
  parts: LayoutPart[];
  paragraphs: ParagraphLayout[];
}
export interface TabLayout {
  id: string | null;
  title: string;
  parent_id: string | null;
}
export interface ThreadLayout {
  comment_id: string;
  paragraph_id: number;
  start: number;
  end: number;
  posts: PostLayout[];
}
export interface PostLayout {
  author: string;
  text: string;
}
export interface LayoutPart {
  digest: string;
  size: number;
}
export interface ParagraphLayout {
  id: number;
  text: string;
  kind: string;
  tab_id: string | null;
  segment_id: string | null;
  editable: boolean;
  heading_level: number | null;
  list_depth: number | null;
  list_number: number | null;
  alignment: string | null;
  code: boolean;
  cells: CellLayout[];
  runs: RunLayout[];
  footnote: string | null;
}
export interface RunLayout {
  text: string;
  kind: string;
  marks: string[];
  link: string | null;
  color: string | null;
  highlight: string | null;
  size: number | null;
}
export interface DocumentReport {
  id: string;
  title: string;
  url: string;
  status: "checked" | "unchanged" | "failed" | "pending";
  error: Message | null;
  findings: FindingView[];
  resolved: FindingView[];
  seen_at: string | null;
}
export interface FindingView {
  id: string;
  key: string;
  state: "new" | "open" | "resolved";
  severity: "error" | "suggestion" | "info";
  kind: string;
  rule: string;
  paragraph_id: number;
  text_to_highlight: string;
  replacement: string | null;
  comment: string;
  before: string;
  after: string;
  related: RelatedPlace[];
  fix_state: ("suggested" | "undone" | "rejected" | "withdrawn") | null;
}
export interface RelatedPlace {
  paragraph_id: number;
  start: number;
  end: number;
  text: string;
}
export interface DocumentState {
  revision_id: string | null;
  access: "edit" | "comment" | "read";
  replies: ReplyState[];
  layout: DocumentLayout | null;
}
export interface ReplyState {
  reply_id: string;
  changes: ItemState[];
  highlights: ItemState[];
}
export interface ItemState {
  number: number;
  state:
    | "open"
    | "discarded"
    | "dismissed"
    | "outdated"
    | "already_made"
    | "pending"
    | "unknown"
    | "applied"
    | "commented"
    | "suggested"
    | "accepted_in_docs"
    | "rejected_in_docs"
    | "settled"
    | "undone"
    | "partly_undone";
  span: SpanView | null;
  reason: string | null;
  edit_id: string | null;
  left_out: number[];
  written_at: string | null;
  address: string | null;
}
export interface SpanView {
  paragraph_id: number;
  start: number;
  end: number;
}
export interface DocumentView {
  document_id: string;
  title: string;
  revision_id: string | null;
  paragraphs: ParagraphView[];
}
export interface ParagraphView {
  id: number;
  text: string;
  kind: string;
  tab_id: string | null;
  segment_id: string | null;
  editable: boolean;
}
export interface EditorPath {
  blocks: number;
  path: number[];
}
export interface EditorTarget {
  tab_id: string | null;
  region: "body" | "header" | "footer" | "footnote";
  footnote: number | null;
  paths: EditorPath[];
  text: string;
  start: number;
  end: number;
  whole: boolean;
}
export interface Erasure {
  warnings: Message[];
}
export interface Failure {
  error: Problem;
}
export interface Problem {
  code: string;
  message: string;
}
export interface Feedback {
  rating: ("up" | "down") | null;
}
export interface Fixes {
  highlights: number[];
  suggest?: boolean;
  mend?: number | null;
}
export interface FoundFile {
  id: string;
  title: string;
  is_folder: boolean;
}
export interface History {
  document_id: string;
  edits: HistoryEntry[];
  warnings: Message[];
}
export interface HistoryEntry {
  edit_id: string;
  created_at: string;
  kind: "edit" | "suggestion" | "undo";
  status: "applied" | "undone" | "partly_undone" | "pending" | "unknown" | "expired";
  settled: boolean;
  summary: string;
  undoes: string | null;
  undoable: boolean;
  changes: ChangeView[];
}
export interface HouseStyle {
  accepted: string[];
  preferred: PreferredTerm[];
  banned: BannedTerm[];
  notes: string;
  disabled_rules: string[];
  dismissed: string[];
}
export interface PreferredTerm {
  avoid: string;
  use: string;
  note: string;
}
export interface ImportPreview {
  rows: string[][];
  imported: StyleImport | null;
  problem: Message | null;
}
export interface StyleImport {
  style: HouseStyle;
  removed: HouseStyle;
  columns: ("avoid" | "use" | "note" | "banned" | "accepted" | "status" | "skip")[];
  headings: boolean;
  warnings: Message[];
}
export interface LeftEdit {
  document_id: string;
  title: string;
  reason: Message;
}
export interface Located {
  paragraph_id: number;
  start: number;
  end: number;
  tab_id: string | null;
  segment_id: string | null;
  region: "body" | "header" | "footer" | "footnote";
  path: number[];
  text: string;
  editor: EditorTarget;
}
export interface Me {
  email: string;
  name: string;
  is_admin: boolean;
  model: string;
  offline: boolean;
  connected: boolean;
  can_audit_folders: boolean;
  csrf_token: string | null;
}
export interface NewAudit {
  name?: string;
  targets: string[];
  checks?: ("proofreading" | "style" | "structure" | "consistency" | "model")[];
  model_tokens?: number;
  action?: "report" | "comment" | "suggest" | "fix";
  cron?: string | null;
  timezone?: string;
  service_account?: boolean;
  digest?: boolean;
  language?: ("ca" | "es" | "en") | null;
  request_id?: string | null;
}
export interface OpenedFindings {
  reply_id: string;
  revision_id: string | null;
  highlights: Highlight[];
  focus: number | null;
}
export interface Opening {
  document_id: string;
  finding_id?: string | null;
}
export interface PastSelection {
  spans: SpanView[];
  text: string;
}
export interface PastTurn {
  instruction: string;
  selection: PastSelection | null;
  result: AskResult | null;
  gist: string | null;
  rating: ("up" | "down") | null;
}
export interface Pasted {
  address: string;
}
export interface Preview {
  document_id: string;
  revision_id: string | null;
  proposal_id: string | null;
  changes: ChangeView[];
  rejected: Message[];
  warnings: Message[];
  requires_confirmation: boolean;
}
export interface Proposing {
  changes: (
    | FindReplace
    | Rewrite
    | UpsertSection
    | ReplaceTerm
    | InsertParagraph
    | DeleteParagraph
    | SetHeadingLevel
    | MoveSection
    | MoveParagraphs
    | Renumber
    | FormatText
    | FormatParagraph
    | AddFootnote
    | SetTableCell
    | InsertTableRow
    | DeleteTableRow
    | InsertTableColumn
    | DeleteTableColumn
    | InsertTable
    | DeleteTable
    | AstEdit
    | UpsertCodeBlock
    | AddComment
    | ReplyToComment
    | SettleSuggestion
    | AddTab
    | CreateDocument
  )[];
}
export interface RecentDocument {
  id: string;
  title: string;
  opened_at: string;
}
export interface RecentDocuments {
  documents: RecentDocument[];
}
export interface Report {
  audit: AuditView;
  runs: RunView[];
  totals: Totals;
  documents: DocumentReport[];
  warning: Message | null;
}
export interface RunEdit {
  document_id: string;
  title: string;
  url: string;
  edit: HistoryEntry;
}
export interface RunEdits {
  run_id: string;
  count: number;
  edits: RunEdit[];
  undoable: boolean;
}
export interface RunUndone {
  undone: number;
  left: LeftEdit[];
  next_offset: number | null;
}
export interface SavedInstructions {
  instructions: string[];
}
export interface SettingAside {
  changes?: number[];
  highlights?: number[];
  aside?: boolean;
}
export interface StyleVersions {
  organisation: string;
  personal: string;
}
export interface Styles {
  organisation: HouseStyle;
  personal: HouseStyle;
  can_edit_organisation: boolean;
  versions: StyleVersions;
  warnings: Message[];
  imported: StyleImport | null;
}
export interface SuggestionView {
  suggestion_id: string;
  author: string | null;
  inserted: string;
  deleted: string;
  places: Place[];
  posts: PostView[];
}
export interface ThreadList {
  document_id: string;
  comments: CommentView[];
  suggestions: SuggestionView[];
  warnings: Message[];
}
export interface Transcript {
  turns: PastTurn[];
}
export interface TriedTarget {
  address: string;
  title: string;
  error: Message | null;
}
export interface TriedTargets {
  targets: TriedTarget[];
  untried: number;
}
export interface Undoing {
  edit_id?: string | null;
}
export interface Watched {
  replies?: string[];
  known_parts?: string[] | null;
}
export interface Whereabouts {
  paragraph_id: number;
  start: number;
  end: number;
}
