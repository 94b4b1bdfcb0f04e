#include "tests/fuzz/target.h"
#include "tests/support/suite.h"

namespace bandscope::test {

class FuzzSeedsTest : public QObject {
    Q_OBJECT

private slots:
    /// A seed that is refused would leave the fuzzer outside the code that it was made to reach.
    void everySeedIsSound() {
        QStringList refusals;
        for (const fuzz::Target& target : fuzz::allTargets()) {
            for (int number = 0; const std::string& seed : target.seeds()) {
                if (const QString refusal = errorOf([&] { target.run(seed); }); !refusal.isEmpty()) {
                    refusals << QString{"%1 %2: %3"}.arg(QString::fromUtf8(target.name)).arg(number).arg(refusal);
                }
                ++number;
            }
        }
        QVERIFY2(refusals.isEmpty(), qPrintable(refusals.join('\n')));
    }
};

BANDSCOPE_SUITE(FuzzSeedsTest)

}  // namespace bandscope::test

#include "fuzz_seeds_test.moc"
