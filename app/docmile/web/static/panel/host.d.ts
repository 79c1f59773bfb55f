import type { Connection } from "../api/client.js";
import type { AskRequest, DocumentLayout, Highlight, Place, SpanView } from "../api/schema.js";

export interface Selection {
  /** Sent to the API as it is. */
  value: AskRequest["selection"];
  /** Shown in the chip; empty for a cursor. */
  text: string;
}

export interface Mark {
  span: SpanView;
  tone: Highlight["severity"] | "change";
  /** Goes to its row in the panel. */
  open(): void;
}

/** The document, where the host draws it itself. */
export interface DrawnDocument {
  revision(): string | null;
  /** The digests of the layout's parts. */
  parts(): string[];
  /** A newer layout, without the paragraphs of those parts. */
  show(layout: DocumentLayout): void;
  /** Underlines these places of the revision on show, and no others. */
  mark(marks: Mark[]): void;
}

/**
 * What the panel needs from the page around it. A method fails by throwing a `Problem`, whose
 * message the panel shows.
 */
export interface Host extends Connection {
  documentId: string;
  /**
   * What is selected now, or null if nothing is. It must throw if it cannot tell, because null
   * extends an instruction to the whole document.
   */
  selection(): Promise<Selection | null>;
  /** The tab that the person is in, as of the last `selection()`; null if that is not known. */
  tab(): string | null;
  /** Brings some text into view. */
  reveal(place: Place): Promise<void>;
  clearSelection?(): void;
  /** Without it, every place is located afresh before it is revealed. */
  paper?: DrawnDocument;
}
