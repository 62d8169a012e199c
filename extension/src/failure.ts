export type FailureCode =
  | "unpaired"
  | "down"
  | "revoked"
  | "versions"
  | "insecure"
  | "wrong-code"
  | "refused"
  | "forbidden"
  | "internal";

/** A failure whose message names the cause and the cure, in words that can be shown as they are. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    /** The server's problem document, when the code is "refused". */
    readonly problem?: { status: number; [member: string]: unknown },
  ) {
    super(message);
  }
}

export function asFailure(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure("internal", `Something went wrong: ${error}`);
}
