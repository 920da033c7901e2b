// Summarizes a file, trains a model on a stored corpus, and evaluates it.
//
//	go generate && go run . 127.0.0.1:7484 article.txt CORPUS
package main

//go:generate sh -c "GOBIN=$PWD/bin go install tool"
//go:generate sh -c "PATH=$PWD/bin:$PATH protoc -I../../../proto --go_out=module=pith:. --go-grpc_out=module=pith:. ../../../proto/pith/v1/*.proto"

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pithv1 "pith/v1"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("give an address, a text file and the name of a corpus")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(address, file, corpus string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()

	summary, err := pithv1.NewSummaryServiceClient(conn).Summarize(ctx, &pithv1.SummarizeRequest{
		Text:   string(text),
		Budget: &pithv1.Budget{Limit: &pithv1.Budget_Sentences{Sentences: 2}},
	})
	if err != nil {
		return fmt.Errorf("summarize: %w", err)
	}
	for _, sentence := range summary.GetSentences() {
		fmt.Printf("%s\n", text[sentence.GetBegin():sentence.GetEnd()]) // Offsets count bytes.
	}

	trained, err := pithv1.NewModelServiceClient(conn).TrainHMM(ctx, &pithv1.TrainHMMRequest{
		Name:    "from-go",
		Corpora: []string{corpus + ".train"},
	})
	if err != nil {
		return fmt.Errorf("train: %w", err)
	}
	model := fmt.Sprintf("%s@%d", trained.GetModel().GetName(), trained.GetModel().GetVersion())

	evaluated, err := pithv1.NewEvaluationServiceClient(conn).Evaluate(ctx, &pithv1.EvaluateRequest{
		Corpus:  corpus + ".test",
		Systems: []string{"lead", "hmm:model=" + model},
	})
	if err != nil {
		return fmt.Errorf("evaluate: %w", err)
	}
	for _, system := range evaluated.GetRun().GetSystems() {
		fmt.Printf("%s %.4f\n", system.GetSystem(), system.GetMetrics()["rouge-1"].GetF())
	}
	return nil
}
