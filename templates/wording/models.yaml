title: Models
purpose: Purpose

type.probability: supplied probability
type.score: supplied score
type.scorecard: scorecard
type.grade: supplied rating
type.lda: linear discriminant analysis
type.qda: quadratic discriminant analysis
type.naive_bayes: naive Bayes classifier
type.logistic: logistic regression
type.knn: nearest-neighbour classifier
type.gradient_boosting: gradient-boosted classifier

# The opening paragraph.
lead.supplied: Model “{model}” is a {type}, read from {inputs}. It is tested as supplied and is not refitted.
lead.scorecard: Model “{model}” is a scorecard. Its scores are computed from {inputs}. It is not refitted.
lead.fitted: Model “{model}” is a {type} on {inputs}. It was fitted to {size:cases} in {dataset:sample}.
lead.parameters: It has {parameters:parameters}.

# What a model reads, in that paragraph and in the table of specifications. Each entry that has
# the parameter `inputs` wraps one of the first four.
inputs.columns:
  one: column {columns:quoted column}
  other: columns {columns:quoted column}
inputs.table:
  one: the points table {file}, of 1 characteristic
  other: the points table {file}, of {count} characteristics
inputs.few: "{terms}"
inputs.many: "{terms:30}"
inputs.grades: "{inputs}, with {grades} grades"
inputs.grades_with_pds: "{inputs}, with {grades} grades and their PDs"
inputs.higher_is.riskier: "{inputs}, where a higher score is riskier"
inputs.higher_is.safer: "{inputs}, where a higher score is safer"
inputs.scaled: "{inputs} (the good-to-bad odds are {odds:typed} to 1 at {points:typed} points, and double every {double:typed} points)"
inputs.fit_by: "{inputs}, with a separate fit for each level of {column:column}"
inputs.tuned: "{inputs} ({all})"
setting.k: k = {value}
setting.trees: trees = {value}
setting.depth: depth = {value}
setting.learning_rate: learning rate = {value:typed}

specifications.title: Specifications
specifications.note: The first model is under validation, and the others are its challengers.
specifications.type: "{Type}"
head.model: Model
head.type: Type
head.inputs: Inputs
head.parameters: Parameters

# The warning on overfitting. In the first entry, `count` is of the models that have parameters.
overfitting.parameters:
  one: >-
    Training figures tend to overstate performance, and more so as the number of parameters grows.
    Model “{model}” estimates {parameters:parameters} from data whose smallest class has {rarest:cases}.
  other: >-
    Training figures tend to overstate performance, and more so as the number of parameters grows.
    Model “{model}” has the most: it estimates {parameters:parameters} from data whose smallest class has {rarest:cases}.
overfitting.flexible:
  one: Model {models:model} has no fixed number of parameters and can memorise its training data, so its training figures say little.
  other: Models {models:model} have no fixed number of parameters and can memorise their training data, so their training figures say little.
overfitting.several: Only out-of-sample figures can show whether a more flexible model is better.

coefficients.title: Coefficients
coefficients.note: A coefficient is the change in the log-odds of a positive outcome when its term rises by one unit.
coefficients.lda: LDA’s coefficients follow from its priors, means and covariance, and have no standard errors.
coefficients.withheld:
  one: One term is withheld, because it applies to fewer than {min_group} {borrowers}.
  other: "{count} terms are withheld, because each applies to fewer than {min_group} {borrowers}."
coefficients.baselines: "Reference levels: {levels:30}."
head.term: Term
head.coefficient: Coefficient
head.standard_error: Standard error
head.z: z
head.p: p
head.result: Result
result.significant: significant at {level:.0%}
result.not_significant: not significant
# The row above the coefficients of each fit.
fit.name: "{model}"
fit.by: "{model}, {by:column} = {level}"
fit.likelihood: "{name} ({size:cases}; deviance {deviance:,.1f}; AIC {aic:,.1f})"
fit.prior: "{name} ({size:cases}; prior {prior:percent})"

boundary.title: Decision boundary
boundary.title_by: Decision boundary, {by:column} = {level}
boundary.line: "{model} at {threshold:score}"
boundary.note: The shaded areas hold about {shares:.0%} of each class in {dataset:sample}.
boundary.crossings: At the median {y:column} of {median_y:score}, the decision changes where {x:column} is {crossings}.
boundary.crossing: "{x:score} for {model}"
boundary.unseen: No boundary of {models:model} passes through this range.
boundary.too_many_classes: Decision boundaries are drawn for up to {most} classes.

# For the appendix.
method.logistic: Logistic regression is fitted by maximum likelihood with no penalty. Its z and p come from Wald tests.
method.lda: LDA takes its priors from the class shares in training, and divides the pooled covariance by n − K, for n cases in K classes.
method.qda: QDA takes its priors from the class shares in training, and divides each class’s covariance by its size minus one.
method.naive_bayes: >-
  Naive Bayes models numeric features as Gaussian, and text features by their frequencies. A level that a class
  never had in training is given a probability of 0.001.
method.knn: >-
  Nearest neighbours are found after each feature is standardised by its training mean and SD. Every neighbour
  as close as the k-th also gets a vote.
method.gradient_boosting: Gradient boosting uses scikit-learn’s histogram method, with no early stopping.
dummy_coding: A text feature is dummy-coded. Its reference level is the first in byte order.
