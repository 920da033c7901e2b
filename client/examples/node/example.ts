// Summarizes a file, trains a model on a stored corpus, and evaluates it.
//
//   npm ci && npm run build && node dist/example.js 127.0.0.1:7484 article.txt CORPUS
import { readFile } from "node:fs/promises";
import { createChannel, createClient } from "nice-grpc";
import { EvaluationServiceDefinition } from "./generated/pith/v1/evaluation.js";
import { ModelServiceDefinition } from "./generated/pith/v1/models.js";
import { OffsetUnit, SummaryServiceDefinition } from "./generated/pith/v1/summaries.js";

const [address, file, corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("give an address, a text file and the name of a corpus");
  process.exit(2);
}
const text = await readFile(file, "utf8");
const channel = createChannel(address);

const summary = await createClient(SummaryServiceDefinition, channel).summarize({
  text,
  budget: { sentences: 2 },
  offsetUnit: OffsetUnit.OFFSET_UNIT_UTF16, // As JavaScript's strings count.
});
for (const { begin, end } of summary.sentences) {
  console.log(text.slice(begin, end));
}

const { model } = await createClient(ModelServiceDefinition, channel).trainHMM({
  name: "from-node",
  corpora: [`${corpus}.train`],
});

const { run } = await createClient(EvaluationServiceDefinition, channel).evaluate({
  corpus: `${corpus}.test`,
  systems: ["lead", `hmm:model=${model?.name}@${model?.version}`],
});
for (const { system, metrics } of run?.systems ?? []) {
  console.log(system, metrics["rouge-1"].f.toFixed(4));
}

channel.close();
