import { expect, it, onTestFinished } from "vitest";
import { scratchTicket } from "../support/scratch-ticket.js";

const testOf = (name, criterion, check) =>
  `# ${criterion}\nrequire_relative '../lib/${name}'\nraise 'wrong' unless ${check}\n`;
const TESTS = {
  "test/cart_test.rb": testOf("cart", "C1", "total(3, 2) == 6"),
  "test/tax_test.rb": testOf("tax", "C2", "tax(10) == 2"),
  "test/till_test.rb": testOf("till", "C2", "till == 'open'"),
};
const SOLUTION = {
  "lib/cart.rb": 'def total(count,price)\n    $last = "total"\n  count*price\nend\n',
  "lib/tax.rb": "def tax(amount)\n  $last = 'tax'\n  amount / 5\nend\n",
  "lib/till.rb": 'def till\n  return "open"\nend\n',
};
const RULES =
  "AllCops: { NewCops: disable, SuggestExtensions: false }\nStyle/FrozenStringLiteralComment: { Enabled: false }\n";

it.each(["rubocop --format json", "rubocop"])(
  "gives agents, a file each, only what `rubocop -a` leaves to `%s`",
  async (lint) => {
    const project = scratchTicket(onTestFinished, {
      tests: TESTS,
      solution: SOLUTION,
      ticket: { tests: Object.keys(TESTS), files: Object.keys(SOLUTION) },
      files: { ".rubocop.yml": RULES },
      config: {
        gates: { test: 'for test in test/*_test.rb; do ruby "$test" || exit; done', autocorrect: "rubocop -a", lint },
      },
      steps: { "lint*": "sed -i '/last/d' $own" },
    });

    expect(await project.implement()).toMatchObject({ status: "merged", shardPlan: { shards: { length: 3 } } });
    expect(
      project
        .agents()
        .filter((agent) => agent.startsWith("lint"))
        .toSorted(),
    ).toEqual(["lint lib/cart.rb", "lint lib/tax.rb"]);
    expect(project.mark("brief-lint")).toMatch(/lib\/cart.rb:2.*Style\/GlobalVars/);
    expect(project.mark("brief-lint")).not.toMatch(/Layout|StringLiterals|tax/);
    expect(project.read("lib/cart.rb")).toBe("def total(count, price)\n  count * price\nend\n");
    expect(project.read("lib/till.rb")).toBe("def till\n  'open'\nend\n");
  },
);
