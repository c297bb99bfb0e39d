// The child's side of the private channel.
import type { ChildMessage, NodeRequest } from "../../model/protocol.js";
import { readLine, writeLine } from "./wire.js";

const CHANNEL = 3;

const { token, ...rest } = readLine<NodeRequest>(CHANNEL);

export const request: Omit<NodeRequest, "token"> = rest;

export function send(message: ChildMessage): void {
  writeLine(CHANNEL, token, message);
}
