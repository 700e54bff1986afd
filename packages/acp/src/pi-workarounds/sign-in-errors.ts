/** Over RPC, only its wording tells that an error is for lack of a sign-in. */
export const needsSignIn = (error: string): boolean =>
  /^(No API key|No model selected|Authentication failed)/.test(error);
