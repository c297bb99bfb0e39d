// The child's side of the private channel.
import type { ChildMessage, NodeRequest } from "../../model/protocol/child.js";
import { readLine, writeLine } from "./wire.js";

export const CHANNEL = 3;
const HANDED_OVER = "MSDMD_REQUEST";

const handedOver = process.env[HANDED_OVER];
delete process.env[HANDED_OVER];
const { token, ...rest } = handedOver
  ? (JSON.parse(handedOver) as NodeRequest)
  : readLine<NodeRequest>(CHANNEL);
let isMute = false;

export const request: Omit<NodeRequest, "token"> = rest;

export function send(message: ChildMessage): void {
  if (!isMute) writeLine(CHANNEL, token, message);
}

/** For a runner that starts Node again. The process that inherits the channel and these variables reports from here on. */
export function handOver(): NodeJS.ProcessEnv {
  isMute = true;
  return { [HANDED_OVER]: JSON.stringify({ token, ...rest }) };
}
