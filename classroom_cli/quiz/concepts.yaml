# The concept check: twelve pairs of questions, one to ask before the core and one after it.
# An option is [its words, "right"] or [its words, the misconception that it shows].
# A misconception lists the slides that address it, as a lesson's number and ids of cells.
# The questions before the core use none of the course's terms.

misconceptions:
  accuracy is enough:
    belief: A high accuracy shows that a classifier does well, on every class.
    slides: {3: [cell-05, cell-07, cell-15]}
  sensitivity is PPV:
    belief: The share of positives that are found is also the share of alarms that are right.
    slides: {2: [cell-13, cell-20, cell-22], 3: [cell-39]}
  PPV is fixed:
    belief: PPV belongs to the classifier, whatever the prevalence or the cutoff.
    slides: {3: [cell-31, cell-35, cell-39], 4: [cell-33]}
  imbalance changes the curve:
    belief: Sensitivity, and so the ROC curve, changes when one class becomes rarer.
    slides: {3: [cell-30, cell-35], 6: [cell-48, cell-51]}
  TP is top left:
    belief: The true positives are always in the top left cell.
    slides: {2: [cell-56, cell-57]}
  0/0 is a number:
    belief: If nothing is called positive, precision is 0 or 1.
    slides: {2: [cell-34]}
  a higher cutoff finds more:
    belief: Raising the cutoff raises the recall.
    slides: {4: [cell-12, cell-13, cell-33]}
  precision always rises:
    belief: Raising the cutoff always raises the precision.
    slides: {4: [cell-33]}
  one best cutoff:
    belief: One cutoff is the best, whatever each error costs.
    slides: {5: [cell-10, cell-17, cell-26]}
  labels give the curve:
    belief: Predicted labels are enough to show what other cutoffs would do.
    slides: {4: [cell-58]}
  tune on the test set:
    belief: The cases that chose a setting give a fair measure of it.
    slides: {5: [cell-40, cell-41, cell-46]}
  higher AUC wins everywhere:
    belief: The classifier with the higher AUC is better at every false positive rate.
    slides: {6: [cell-32, cell-33, cell-36]}
  AUC is a rate:
    belief: The AUC is the share of cases, or of positives, that a classifier gets right.
    slides: {6: [cell-10, cell-18]}
  low AUC is useless:
    belief: An AUC far below 0.5 means that the scores say nothing.
    slides: {6: [cell-24, cell-25]}

questions:
  - before:
      ask: >-
        In a factory, 2 in every 100 bulbs are faulty. A camera marks each bulb as faulty or good,
        and is right about 97 in every 100 bulbs. A worker marks every bulb as good, without
        looking. Who is right more often?
      options:
        - [The camera, accuracy is enough]
        - [The worker, right]
        - [It depends on which bulbs the camera gets wrong, accuracy is enough]
    after:
      ask: >-
        Of the claims that an insurer gets, 3% are false. Classifier A looks for false claims, and
        has an accuracy of 95%. Classifier B calls every claim honest. Which has the higher accuracy?
      options:
        - [It depends on A's sensitivity, accuracy is enough]
        - [Classifier A, accuracy is enough]
        - [Classifier B, right]

  - before:
      ask: |-
        A machine looks for ripe melons. It was tried on 240 melons.

        | | Really unripe | Really ripe |
        |:--|:-:|:-:|
        | **It said unripe** | 180 | 10 |
        | **It said ripe** | 20 | 30 |

        What share of the ripe melons did it find?
      options:
        - [60%, sensitivity is PPV]
        - [75%, right]
        - [90%, TP is top left]
    after:
      ask: |-
        A classifier looks for cracked tiles, which are the positive class.

        | | Actual whole | Actual cracked |
        |:--|:-:|:-:|
        | **Predicted whole** | 90 | 10 |
        | **Predicted cracked** | 60 | 40 |

        What is its sensitivity (recall)?
      options:
        - [40%, sensitivity is PPV]
        - [60%, TP is top left]
        - [80%, right]

  - before:
      ask: >-
        At an airport, 1 bag in every 100 holds a knife. A scanner beeps for 60% of the bags with a
        knife, and for 5% of the other bags. It beeps for one bag. About what is the chance that
        this bag holds a knife?
      options:
        - [10%, right]
        - [60%, sensitivity is PPV]
        - [90%, PPV is fixed]
    after:
      ask: >-
        In a forest, 2 trees in every 100 are infected. A test has a sensitivity of 50% and a
        specificity of 95%. It calls one tree infected. About what is the chance that this tree is
        infected?
      options:
        - [15%, right]
        - [50%, sensitivity is PPV]
        - [90%, PPV is fixed]

  - before:
      ask: >-
        A dog barks at bags that smell of fruit. It makes both kinds of mistake. It moves from a
        port where 1 bag in 10 holds fruit to a port where 1 bag in 1,000 does. Nothing else
        changes. What happens to its results?
      options:
        - [It finds a smaller share of the bags that hold fruit, imbalance changes the curve]
        - ["It finds the same share, and the same share of its barks is right", PPV is fixed]
        - ["It finds the same share, but a smaller share of its barks is right", right]
    after:
      ask: >-
        A classifier looks for fake reviews, and makes both kinds of error. A year later, fake
        reviews are much rarer. Each class has the same spread of scores as before, and the cutoff
        is the same. What has changed?
      options:
        - ["The precision is lower, and the ROC curve is the same", right]
        - ["The precision is lower, and the ROC curve is lower too", imbalance changes the curve]
        - ["The precision is the same, and so is the ROC curve", PPV is fixed]

  - before:
      ask: >-
        Last year there were five storms, and a forecaster gave no storm warning at all. Here are
        two questions. (1) What share of the storms did she warn of? (2) What share of her warnings
        were right? What are the answers?
      options:
        - ["(1) is 0%, and (2) is 0%", 0/0 is a number]
        - ["(1) has no answer, and (2) is 0%", sensitivity is PPV]
        - ["(1) is 0%, and (2) has no answer", right]
    after:
      ask: >-
        A test set has 12 positive cases and 88 negative ones. A classifier calls all 100 negative.
        What are its recall (sensitivity) and its precision (PPV)?
      options:
        - ["Recall is undefined, and precision is 0", sensitivity is PPV]
        - ["Recall is 0, and precision is undefined", right]
        - ["Recall is 0, and precision is 0", 0/0 is a number]

  - before:
      ask: >-
        A program gives each message a number from 0 to 100, and hides those with 60 or more as
        junk. You change the rule to 80 or more. Some junk messages and some wanted messages have
        numbers between 60 and 80. What does it hide now?
      options:
        - [Fewer junk messages and fewer wanted ones, right]
        - [More junk messages and fewer wanted ones, a higher cutoff finds more]
        - [More junk messages and more wanted ones, a higher cutoff finds more]
    after:
      ask: >-
        A classifier calls a payment fraud (positive) if its score is at least the cutoff. You raise
        the cutoff from 0.4 to 0.6. Both classes have scores between the two. What happens?
      options:
        - ["Sensitivity rises, and specificity rises", a higher cutoff finds more]
        - ["Sensitivity falls, and specificity rises", right]
        - ["Sensitivity rises, and specificity falls", a higher cutoff finds more]

  - before:
      ask: |-
        A metal detector gave these signals over six buried things.

        | Signal | 9 | 8 | 7 | 6 | 3 | 2 |
        |:--|:-:|:-:|:-:|:-:|:-:|:-:|
        | **Thing** | coin | nail | coin | coin | nail | nail |

        Ana digs where the signal is 6 or more. Ben is stricter, and digs where it is 8 or more.
        Who finds a coin in a larger share of their holes?
      options:
        - [Ana, right]
        - [Ben, precision always rises]
        - [The shares are equal, PPV is fixed]
    after:
      ask: |-
        A classifier gave six photos these scores. Owl is the positive class.

        | Score | 0.9 | 0.8 | 0.7 | 0.5 | 0.4 | 0.1 |
        |:--|:-:|:-:|:-:|:-:|:-:|:-:|
        | **Actual** | owl | hawk | owl | owl | owl | hawk |

        You raise the cutoff from 0.4 to 0.8. What happens to the precision (PPV)?
      options:
        - [It rises, precision always rises]
        - [It stays the same, PPV is fixed]
        - [It falls, right]

  - before:
      ask: >-
        A bank's program gives each payment a number, and stops those at or above a limit. The
        limit was chosen to make the fewest mistakes in all. Now the bank learns that letting one
        theft through costs as much as stopping 20 honest payments. To lose less money, which limit
        should it try?
      options:
        - [A higher limit, a higher cutoff finds more]
        - [The same limit, one best cutoff]
        - [A lower limit, right]
    after:
      ask: >-
        A factory tests as many faulty parts (positive) as good ones, and takes the cutoff with the
        largest lift (Youden's J). Then it learns that a miss costs 20 times as much as a false
        alarm. To lower the total cost, which cutoff should it try?
      options:
        - [A lower cutoff, right]
        - [The same cutoff, one best cutoff]
        - [A higher cutoff, a higher cutoff finds more]

  - before:
      ask: >-
        A program gave each of 200 parcels a number from 0 to 100, and marked those with 50 or more
        as damaged. The numbers were then lost. You have the marks, and you know which parcels were
        damaged. For which of the rules "30 or more", "50 or more" and "70 or more" can you work out
        how many damaged parcels would be marked?
      options:
        - [For 50, right]
        - [For 50 and 70, labels give the curve]
        - ["For 30, 50 and 70", labels give the curve]
    after:
      ask: >-
        A file has each case's actual class, and the label that a classifier predicted at cutoff
        0.5. It has no scores. For which of the cutoffs 0.3, 0.5 and 0.7 can you plot the
        classifier's point on an ROC plot?
      options:
        - ["For 0.3, 0.5 and 0.7", labels give the curve]
        - [For 0.5, right]
        - [For 0.5 and 0.7, labels give the curve]

  - before:
      ask: >-
        A team tries 100 versions of a program on the same 200 photos. The versions do about equally
        well. The best is right about 90% of the photos, and the team keeps it. What should they
        expect from it on 200 new photos of the same kind?
      options:
        - [More likely above 90% than below, tune on the test set]
        - [More likely below 90% than above, right]
        - [As likely above 90% as below, tune on the test set]
    after:
      ask: >-
        A student tries every cutoff on 60 patients, and keeps the one with the largest lift, which
        is 0.55. What lift should she expect from that cutoff on 60 new patients of the same kind?
      options:
        - [More likely below 0.55 than above, right]
        - [As likely above 0.55 as below, tune on the test set]
        - [More likely above 0.55 than below, tune on the test set]

  - before:
      ask: >-
        Two blood tests each give a number. Pick one ill person and one well person at random. Test
        A gives the ill person the higher number 90% of the time, and test B does so 85% of the
        time. Each test is now set so that it wrongly warns 1 well person in 100. Which is true?
      options:
        - ["A must find more of the ill people than B, by some amount", higher AUC wins everywhere]
        - ["A must find about 90% of the ill people, and B about 85%", AUC is a rate]
        - [B may find more of the ill people than A, right]
    after:
      ask: >-
        Classifier A has an AUC of 0.88, and classifier B of 0.83. Each gets the cutoff at which its
        false positive rate is 0.02. Which is true?
      options:
        - ["A's sensitivity is about 0.88, and B's is about 0.83", AUC is a rate]
        - [B's sensitivity may be higher than A's, right]
        - [A's sensitivity is higher than B's, higher AUC wins everywhere]

  - before:
      ask: >-
        A program should give forged paintings a higher number than real ones. It is tried on
        thousands of pairs, each with one forged and one real painting. The forged one gets the
        higher number in 10% of the pairs, and the lower number in the rest. How useful are its
        numbers for finding forgeries?
      options:
        - [They are less useful than tossing a coin, low AUC is useless]
        - [They are very useful, right]
        - [They can find about 1 forgery in 10 at best, AUC is a rate]
    after:
      ask: >-
        On a large test set, the scores of classifier A have an AUC of 0.10, and those of classifier
        B have an AUC of 0.60. You may use either one's scores in any way that you like. Which can
        separate the classes better?
      options:
        - ["B, because its AUC is above chance", low AUC is useless]
        - ["B, because it gets more cases right", AUC is a rate]
        - ["A, because its AUC is farther from chance", right]
