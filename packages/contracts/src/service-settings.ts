/** What a service is told, whether it runs in the host or alone. */
export interface ServiceSettings {
  /** Where its view's files go. */
  readonly viewsFolder: string;
  /** Where a worker keeps worktrees and the environments of runs. */
  readonly workFolder: string;
  /** The subject token of this person and machine. */
  readonly publisher: string;
}
