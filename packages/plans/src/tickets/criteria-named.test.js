import { expect, it } from "vitest";
import { unnamedCriteria } from "./criteria-named.ts";

const isNamed = (id, text) => unnamedCriteria([{ id, text: "" }], ["", text]).length === 0;

it.each([
  ["C1", 'it("C1: totals")'],
  ["C1", "// covers C1."],
  ["C1", "[C1,C2]"],
  ["C1", 'it("c1 totals")'],
  ["C1", "def test_c1_totals():"],
  ["C1", "def test_totals_c1():"],
  ["C1", "func TestC1Totals(t *testing.T)"],
  ["C2", "func TestC1C2(t *testing.T)"],
  ["C1", "func TestC1C2(t *testing.T)"],
  ["AC-2", "AC-2"],
  ["AC-2", "test_ac_2_totals"],
  ["AC-2", "TestAC2"],
  ["AC1.2", "test_ac1_2"],
])("%s is named by %s", (id, text) => expect(isNamed(id, text)).toBe(true));

it.each([
  ["C1", "C10: totals"],
  ["C1", "test_c10_totals"],
  ["C1", "AC1 and RFC1"],
  ["C1", "C1.2"],
  ["C1", "const c1 = cart();"],
  ["C1", '"#C1C1C1" "9fc1ab" "A4C1FF" func1'],
  ["AC1.2", "AC12"],
])("%s is not named by %s", (id, text) => expect(isNamed(id, text)).toBe(false));
