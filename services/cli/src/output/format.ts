export * from "@outturn/contracts/wording/figures";
