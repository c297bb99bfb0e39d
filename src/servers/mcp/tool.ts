// What an MCP tool is, and how one is served: typed both ways, with the repository's text kept as data.
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import {
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool as ListedTool,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Session } from "../../session/session.js";
import { messageOf } from "../fault.js";
import type { JobQueue } from "../job-queue.js";

const LONGEST_TEXT = 600;
/** Clients give up on a call that stays silent, and one check can run for minutes. */
const HEARTBEAT_MS = 1000;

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
  const tools: ListedTool[] = [];
  const { root } = session;
  return ({ name, description, isReadOnly, input, output, work }) => {
    // An agent that works in another checkout must be able to tell that an empty answer is not about its files.
    const outputSchema: z.ZodObject = z.object({
      ...output,
      root: z.string().describe("the folder of the project that this answer is about"),
    });
    // A mistyped argument would otherwise be dropped, and the tool would do more than was asked.
    const inputSchema: z.ZodObject = z.strictObject(input);
    const annotations = { readOnlyHint: isReadOnly, ...(isReadOnly && { openWorldHint: false }) };
    server.registerTool(name, { inputSchema, outputSchema }, (args, request) => {
      const progressToken = request["_meta"]?.progressToken;
      let [progress, latest] = [0, "waiting for an earlier call"];
      const report = (message: string): void => {
        latest = message;
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        request.sendNotification({ method: "notifications/progress", params }).catch(() => {});
      };
      const call = async (signal: AbortSignal): Promise<unknown> => {
        latest = "working";
        session.refresh();
        const answer = await work(args as Parameters<typeof work>[0], { session, signal, report });
        // Parsing drops every field that the schema does not name.
        return outputSchema.parse({ ...answer, root });
      };
      const heartbeat = setInterval(() => report(latest), HEARTBEAT_MS);
      return (isReadOnly ? call(request.signal) : jobs.add(request.signal, call))
        .then(answerOf, (error: unknown) => refusalOf(error, root))
        .finally(() => clearInterval(heartbeat));
    });
    tools.push({
      name,
      description,
      annotations,
      inputSchema: jsonSchemaOf(inputSchema, "input"),
      outputSchema: jsonSchemaOf(outputSchema, "output"),
    });
    // This replaces the SDK's own list, which is always in draft-07.
    server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  };
}

/** In 2020-12, which MCP assumes where no dialect is named. Naming it would shut out clients that know only draft-07. */
function jsonSchemaOf(schema: z.ZodObject, io: "input" | "output"): ListedTool["inputSchema"] {
  return { ...z.toJSONSchema(schema, { io }), $schema: undefined } as ListedTool["inputSchema"];
}

function answerOf(value: unknown): CallToolResult {
  const text = asJson(value);
  return {
    content: [{ type: "text", text }],
    structuredContent: JSON.parse(text) as Record<string, unknown>,
  };
}

function refusalOf(error: unknown, root: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text: asJson({ error: messageOf(error), root }) }] };
}

function asJson(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) =>
    typeof each === "string" && each.length > LONGEST_TEXT
      ? `${each.slice(0, LONGEST_TEXT)}… (${each.length - LONGEST_TEXT} more characters)`
      : each,
  );
}
