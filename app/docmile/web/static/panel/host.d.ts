import type { Connection } from "../api/client.js";
import type { AskRequest, Highlight, Place } from "../api/schema.js";

export interface Selection {
  /** Sent to the API as it is. */
  value: AskRequest["selection"];
  /** Shown in the chip; empty for a cursor. */
  text: string;
}

export interface Mark {
  place: Place;
  tone: Highlight["severity"] | "change";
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
  /** Brings some text into view. */
  reveal(place: Place): Promise<void>;
  clearSelection?(): void;
  /** The revision on show. Without it, every place is located afresh before it is revealed. */
  revision?(): string | null;
  /** The document is no longer as the host last saw it. */
  changed?(): Promise<void>;
  /** Underlines these places, and no others. */
  mark?(marks: Mark[]): void;
}
