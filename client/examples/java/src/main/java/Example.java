import io.grpc.Channel;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import pith.v1.Budget;
import pith.v1.EvaluateRequest;
import pith.v1.EvaluationServiceGrpc;
import pith.v1.ModelServiceGrpc;
import pith.v1.ModelVersion;
import pith.v1.OffsetUnit;
import pith.v1.Run;
import pith.v1.SummarizeRequest;
import pith.v1.SummarizeResponse;
import pith.v1.SummarySentence;
import pith.v1.SummaryServiceGrpc;
import pith.v1.SystemScores;
import pith.v1.TrainHMMRequest;

/**
 * Summarizes a file, trains a model on a stored corpus, and evaluates it.
 *
 * <pre>mvn -q compile exec:java -Dexec.args='127.0.0.1:7484 article.txt CORPUS'</pre>
 */
public final class Example {
  private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

  private Example() {}

  /** Takes the address of the daemon, a text file and the name of a corpus. */
  public static void main(String[] args) throws IOException {
    if (args.length != 3) {
      System.err.println("give an address, a text file and the name of a corpus");
      System.exit(2);
    }
    ManagedChannel channel =
        Grpc.newChannelBuilder(args[0], InsecureChannelCredentials.create()).build();
    try {
      summarize(channel, Files.readString(Path.of(args[1])));
      evaluate(channel, args[2] + ".test", train(channel, args[2] + ".train"));
    } finally {
      channel.shutdownNow();
    }
  }

  private static void summarize(Channel channel, String text) {
    SummarizeRequest request =
        SummarizeRequest.newBuilder()
            .setText(text)
            .setBudget(Budget.newBuilder().setSentences(2))
            .setOffsetUnit(OffsetUnit.OFFSET_UNIT_UTF16) // As Java's strings count.
            .build();
    SummarizeResponse summary = SummaryServiceGrpc.newBlockingStub(channel).summarize(request);
    for (SummarySentence sentence : summary.getSentencesList()) {
      OUT.println(text.substring(sentence.getBegin(), sentence.getEnd()));
    }
  }

  private static String train(Channel channel, String corpus) {
    TrainHMMRequest request =
        TrainHMMRequest.newBuilder().setName("from-java").addCorpora(corpus).build();
    ModelVersion model = ModelServiceGrpc.newBlockingStub(channel).trainHMM(request).getModel();
    return model.getName() + "@" + model.getVersion();
  }

  private static void evaluate(Channel channel, String corpus, String model) {
    EvaluateRequest request =
        EvaluateRequest.newBuilder()
            .setCorpus(corpus)
            .addSystems("lead")
            .addSystems("hmm:model=" + model)
            .build();
    Run run = EvaluationServiceGrpc.newBlockingStub(channel).evaluate(request).getRun();
    for (SystemScores system : run.getSystemsList()) {
      double score = system.getMetricsOrThrow("rouge-1").getF();
      OUT.printf(Locale.ROOT, "%s %.4f%n", system.getSystem(), score);
    }
  }
}
