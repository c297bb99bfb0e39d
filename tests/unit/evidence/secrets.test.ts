// What is taken for a secret, the forms in which one is found, and the text that is left alone.
import t from "tap";
import { redacted, redactorFor } from "../../../src/evidence/secrets.js";
import { Project } from "../../support/project.js";

const TOKEN = "Zk4Rw9Tb2Xn7Hc5Vm1Qs8Jd3Lf6Gy0Pe";

/** The redactor of a project with these files, on a machine with only these variables. */
function redactorWith(
  env: Record<string, string>,
  files: Record<string, string | Buffer> = {},
  words: string[] = [],
) {
  const redact = redactorFor({ root: new Project(files).root, paths: Object.keys(files) });
  const [ownEnv, ownWords] = [process.env, process.argv];
  Object.assign(process, { env, argv: words });
  redact("It looks for the secrets now.");
  Object.assign(process, { env: ownEnv, argv: ownWords });
  return redact;
}

t.test("any long part of a secret is found, in each usual encoding", async (t) => {
  const redact = redactorWith({ API_TOKEN: TOKEN, DB_PASSWORD: "p w/!'é&1", SHORT_PASSWORD: "hunter2" });
  const hidden = "[redacted API_TOKEN]";
  t.equal(redact(`'${TOKEN.slice(0, 12)}...${TOKEN.slice(-13)}'`), `'${hidden}...${hidden}'`);
  t.equal(redact(`x${TOKEN.slice(5, 13)}x`), `x${hidden}x`);
  t.equal(redact(Buffer.from(TOKEN).toString("hex")), hidden);
  for (const user of ["me:", "you:", "them:"])
    for (const secret of [TOKEN, "hunter2"]) {
      const header = redact(`Basic ${btoa(user + secret)}`);
      t.match(header, /^Basic \w{0,6}\[redacted \w+\]$/, header);
    }
  for (const spelling of [
    "p+w%2F%21%27%C3%A9%261",
    "p%20w/%21%27%C3%A9%261",
    "p%20w%2F!'%C3%A9%261",
    "p w/!\\'é&1",
  ])
    t.equal(redact(`?q=${spelling}`), "?q=[redacted DB_PASSWORD]", spelling);
  t.equal(redact("hunter2, hunter22"), "[redacted SHORT_PASSWORD], hunter22");
});

t.test("short and common values, and the words in a secret, garble nothing", async (t) => {
  const redact = redactorWith({
    DB_PASSWORD: "postgres",
    SECRET: "test",
    TOKEN_LIMIT: "4096",
    USE_AUTH: "false",
    SECRET_KEY: "django-insecure-development-only-key",
    GOOGLE_CREDENTIALS: import.meta.filename,
    WEBHOOK: `https://hooks.example.test/services/${TOKEN}`,
  });
  const text = `test postgres 4096 false, in development at ${import.meta.filename}: https://hooks.example.test/`;
  t.equal(redact(text), text);
  t.equal(redact("'django-insec...ment-only-key'"), "'[redacted SECRET_KEY]...[redacted SECRET_KEY]'");
});

t.test("env files and the command line hold secrets too", async (t) => {
  const files = {
    ".envrc": "source_up\nexport A_TOKEN='first secret' # staging\n",
    "api/.env.local": Buffer.from(
      `\uFEFFSTRIPE=sk_${TOKEN}\r\nURL=db://me:s3c%40nd@host\r\nREGION=eu-central-1\r\n`,
      "utf16le",
    ),
    ".env.example": "B_TOKEN=put-yours-here",
  };
  const words = [
    "run",
    "--",
    "sh",
    "-c",
    "t --api-key=third3 --password fourth4 --passWithNoTests tests/a.js",
  ];
  t.equal(
    redactorWith(
      {},
      files,
      words,
    )(`first secret, ${TOKEN}, s3c@nd, eu-central-1, put-yours-here, ${words.at(-1)}`),
    "[redacted A_TOKEN], [redacted STRIPE], [redacted URL], eu-central-1, put-yours-here, t --api-key=[redacted api-key] --password [redacted password] --passWithNoTests tests/a.js",
  );
});

t.test("every text of a report is redacted, but for the names that programs go by", async (t) => {
  t.strictSame(
    redacted({ id: "a", frames: [{ file: "a", source: "a", line: 1 }], anything: ["a"] }, () => "b"),
    { id: "a", frames: [{ file: "a", source: "b", line: 1 }], anything: ["b"] },
  );
});
