/** The parts of the audit API's replies that the pages use. */

import type { Message, Severity } from "../api/schema.js";

export type Check = "proofreading" | "style" | "structure" | "model";
export type Action = "report" | "comment" | "suggest" | "fix";

export interface Definition {
  name: string;
  targets: string[];
  checks: Check[];
  model_tokens?: number;
  action: Action;
  cron: string | null;
  timezone: string;
  service_account: boolean;
  digest: boolean;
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

export interface Run {
  id: string;
  status: "queued" | "running" | "finished" | "failed" | "cancelled";
  started_at: string;
  finished_at: string | null;
  /** Whether every document has been found, so that the totals are of the whole. */
  listed: boolean;
  totals: Totals;
  error: Message | null;
}

export interface Audit {
  id: string;
  definition: Definition;
  owner: string | null;
  own: boolean;
  paused: boolean;
  pause_reason: Message | null;
  next_run: string | null;
  last_run: Run | null;
}

export interface AuditList {
  audits: Audit[];
  workers: number;
}

export interface Finding {
  id: string;
  key: string;
  state: "new" | "open" | "resolved";
  severity: Severity;
  text_to_highlight: string;
  replacement: string | null;
  comment: string;
  before: string;
  after: string;
}

export interface AuditedDocument {
  id: string;
  title: string;
  status: "checked" | "unchanged" | "failed" | "pending";
  error: Message | null;
  findings: Finding[];
  resolved: Finding[];
}

export interface Report {
  /** The newest first. */
  runs: Run[];
  totals: Totals;
  /** Those that failed, then the worst. */
  documents: AuditedDocument[];
}
