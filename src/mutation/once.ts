// Asks each question once, however many contracts need its answer.
export function once<Question, Answer>(ask: (question: Question) => Answer): (question: Question) => Answer {
  const answers = new Map<Question, Answer>();
  return (question) => {
    if (!answers.has(question)) answers.set(question, ask(question));
    return answers.get(question) as Answer;
  };
}
