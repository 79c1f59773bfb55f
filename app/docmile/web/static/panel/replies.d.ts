import type { AskResult, OpenedFindings } from "../api/schema.js";

/** Something that the server has stored, and whose places it can find again. */
export type Reply = Pick<OpenedFindings, "reply_id" | "revision_id">;

/** Only a dry run is not stored, and the panel never asks for one. */
export type Answer = AskResult & Reply;

export type Findings = Omit<OpenedFindings, "focus"> & Partial<OpenedFindings>;

export type Kind = "changes" | "highlights";
