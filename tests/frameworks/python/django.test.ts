// A Django project that is tested by `python manage.py test`.
import { existsSync } from "node:fs";
import t from "tap";
import { whileEdited } from "../../support/evidence.js";
import { outcomesOf } from "../../support/cases.js";
import { declared, pythonProject, runOf, staleChecks, withPlugIns } from "./projects.js";

const settings = (test: string) => `SECRET_KEY = "unused"
INSTALLED_APPS = ["shop"]
ROOT_URLCONF = "shop.urls"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "real.sqlite3", "TEST": {${test}}}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
`;
const visits = (name: string) =>
  `class Test_${name}(TestCase):\n    def test_${name}(self): self.assertEqual(self.client.get("/").content, b"0")`;

const project = pythonProject({
  "manage.py": `import os, sys
if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
    import multiprocessing; multiprocessing.set_start_method(os.environ.get("START_METHOD", "fork"))
    from django.core.management import execute_from_command_line
    execute_from_command_line(sys.argv)
`,
  "settings.py": settings(""),
  "shop/__init__.py": "",
  "shop/models.py": "from django.db import models\nclass Item(models.Model): pass\n",
  "shop/prices.py": "PRICE = 7\n",
  "shop/urls.py": `from django.http import HttpResponse
from django.urls import path
from .models import Item
urlpatterns = [path("", lambda request: HttpResponse(Item.objects.count()))]
`,
  "shop/tests.py": declared(`from django.test import TestCase
from .models import Item
from .prices import PRICE
class Stock(TestCase):
    def test_adds(self):
        Item.objects.create()
        self.assertEqual(Item.objects.count(), 1)
    def test_fails(self): self.assertEqual(Item.objects.count(), PRICE)
class Unready(TestCase):
    @classmethod
    def setUpTestData(cls): raise ValueError("no")
    def test_unready(self): pass
${visits("visits")}`),
  "shop/test_more.py": declared(`import unittest
from django.test import TestCase
from .models import Item
class Plain(unittest.TestCase):
    def test_plain(self): self.assertEqual(Item.objects.count(), 0)
${visits("visits_again")}`),
});
const EXPECTED = {
  test_adds: "PASS",
  test_fails: "FAIL assertion",
  test_unready: "ERROR load",
  test_visits: "PASS",
  test_plain: "PASS",
  test_visits_again: "PASS",
};
const env = withPlugIns();
const TEST = ["--", "python", "manage.py", "test"];

t.test("checks run on a test database in every mode", async (t) => {
  for (const args of [
    ["--isolation", "check"],
    ["--isolation", "session"],
    [...TEST, "--parallel", "2"],
  ])
    t.strictSame(outcomesOf(runOf(project, args, env)), EXPECTED, args.join(" "));
  const spawned = runOf(project, [...TEST, "--parallel", "2"], { ...env, START_METHOD: "spawn" });
  t.strictSame(outcomesOf(spawned), EXPECTED, "in workers that are spawned");
  for (const isolation of ["check", "session"]) {
    const alone = runOf(project, ["--isolation", isolation, "test_plain"], env);
    t.strictSame(outcomesOf(alone), { test_plain: "PASS" }, "a test that asks for no database");
  }
  const onDisk = whileEdited(project, { "settings.py": settings('"NAME": "test.sqlite3"') }, () =>
    runOf(project, ["--isolation", "check", "--jobs", "3", "test_adds", "test_visits", "test_plain"], env),
  );
  t.strictSame(outcomesOf(onDisk), { test_adds: "PASS", test_visits: "PASS", test_plain: "PASS" });
  t.notOk(existsSync(project.path("real.sqlite3")));
});

t.test("an edit makes stale only the files that depend on it", async (t) => {
  t.strictSame(outcomesOf(runOf(project, TEST, env)), EXPECTED);
  const staleAfter = (file: string) => whileEdited(project, { [file]: "\n" }, staleChecks);
  t.strictSame(staleAfter("shop/prices.py"), ["test_adds", "test_fails", "test_unready", "test_visits"]);
  t.strictSame(staleAfter("shop/urls.py"), Object.keys(EXPECTED).sort(), "Django loads it once, for all");
});
