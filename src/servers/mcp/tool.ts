// What an MCP tool is, and how one is served: typed both ways, with the repository's text kept as data.
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Session } from "../../session/session.js";
import { messageOf } from "../fault.js";
import type { JobQueue } from "../job-queue.js";

const LONGEST_TEXT = 600;

export interface ToolContext {
  session: Session;
  signal: AbortSignal;
  report(message: string): void;
}

export interface Tool<Input extends z.ZodRawShape, Output extends z.ZodRawShape> {
  name: string;
  description: string;
  /** False where it writes a file or executes the project's code. */
  isReadOnly: boolean;
  input: Input;
  output: Output;
  work(args: z.output<z.ZodObject<Input>>, context: ToolContext): Promise<z.input<z.ZodObject<Output>>>;
}

export type AddTool = <Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  tool: Tool<Input, Output>,
) => void;

/** An agent edits files between its calls, so each call looks at the disk again. */
export function toolAdder(server: McpServer, session: Session, jobs: JobQueue): AddTool {
  return ({ name, description, isReadOnly, input, output, work }) => {
    const outputSchema: z.ZodObject = z.object(output);
    // A mistyped argument would otherwise be dropped, and the tool would do more than was asked.
    const inputSchema: z.ZodObject = z.strictObject(input);
    const annotations = { readOnlyHint: isReadOnly, ...(isReadOnly && { openWorldHint: false }) };
    server.registerTool(name, { description, inputSchema, outputSchema, annotations }, (args, request) => {
      const progressToken = request["_meta"]?.progressToken;
      let progress = 0;
      const report = (message: string): void => {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        request.sendNotification({ method: "notifications/progress", params }).catch(() => {});
      };
      const call = async (signal: AbortSignal): Promise<unknown> => {
        session.refresh();
        // Parsing drops every field that the schema does not name.
        return outputSchema.parse(
          await work(args as Parameters<typeof work>[0], { session, signal, report }),
        );
      };
      return (isReadOnly ? call(request.signal) : jobs.add(request.signal, call)).then(answerOf, refusalOf);
    });
  };
}

function answerOf(value: unknown): CallToolResult {
  const text = asJson(value);
  return {
    content: [{ type: "text", text }],
    structuredContent: JSON.parse(text) as Record<string, unknown>,
  };
}

function refusalOf(error: unknown): CallToolResult {
  return { isError: true, content: [{ type: "text", text: asJson({ error: messageOf(error) }) }] };
}

function asJson(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) =>
    typeof each === "string" && each.length > LONGEST_TEXT
      ? `${each.slice(0, LONGEST_TEXT)}… (${each.length - LONGEST_TEXT} more characters)`
      : each,
  );
}
