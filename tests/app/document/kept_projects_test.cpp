#include "tests/app/support/kept_projects.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <set>

#include "app/theme/plain_text.h"
#include "core/base/text.h"
#include "core/io/open_cube.h"
#include "core/recipe/project_file.h"
#include "tests/app/support/ramp_cube.h"
#include "tests/app/support/scrambler.h"
#include "tests/support/cubes.h"
#include "tests/support/devices.h"
#include "tests/support/suite.h"

namespace bandscope::test {

/// What a release has saved, every later one must open whole and evaluate alike. See tests/kept/README.md.
class KeptProjectsTest : public QObject {
    Q_OBJECT

    std::vector<std::filesystem::path> m_projects;
    std::shared_ptr<Executor> m_executor;

    static QJsonObject jsonIn(const std::filesystem::path& file) {
        return QJsonDocument::fromJson(readFile(pathToQt(file))).object();
    }

    [[nodiscard]] std::unique_ptr<Engine> engineOf(const Recipe& recipe) const {
        auto engine = std::make_unique<Engine>(m_executor, openCube(toPath(recipe.cube), recipe.open), Residency::Load);
        engine->setRecipe(recipe);
        return engine;
    }

    /// Kernels may round otherwise than they did, but no pixel of a mask or of a class map may change.
    static double toleranceOf(const Layer& layer, const std::vector<float>& values) {
        if (layer.operation.type().key == "mnf") {
            return 0.05;  // Standard deviations of the noise, which magnifies rounding: see docs/statistics.md.
        }
        const Content content = layer.content();
        double largest = 0;
        for (const float value : values) {
            largest = std::fmax(largest, std::abs(value));
        }
        return content == Content::Map ? 2e-4 * largest : (content == Content::Picture ? 2 : 0);
    }

    static Fields hiddenFieldsOf(Layer& layer) {
        Fields hidden;
        forEachLeaf(layer.operation.fields(), [&](const Field& field) {
            if (!field.relevant) {
                hidden.push_back(field);
            }
        });
        return hidden;
    }

private slots:
    static void initTestCase_data() { addDeviceRows(); }
    void initTestCase() {
        for (const auto& entry : std::filesystem::recursive_directory_iterator{keptFolder()}) {
            if (entry.path().extension() == kProjectExtension) {
                m_projects.push_back(entry.path());
            }
        }
        QCOMPARE_GE(std::ssize(m_projects), 3);
    }
    void init() { m_executor = executorOfRow(); }

    void everyKindIsKept() const {
        std::set<std::string_view> kept;
        for (const std::filesystem::path& file : m_projects) {
            const Recipe recipe = loadProject(file);
            for (const Layer& layer : recipe.layers) {
                kept.insert(layer.operation.type().key);
            }
            for (const Correction& correction : recipe.corrections) {
                kept.insert(correction.type().key);
            }
        }
        std::vector<Option> kinds;
        std::ranges::transform(layerKinds(), std::back_inserter(kinds), &Operation::type);
        std::ranges::transform(correctionKinds(), std::back_inserter(kinds), &Correction::type);
        for (const Option& kind : kinds) {
            QVERIFY2(kept.contains(kind.key), fmt::format("No project in tests/kept has a \"{}\".", kind.key).c_str());
        }
    }

    void everyKeyIsReadAndWrittenBack() const {
        for (const std::filesystem::path& file : m_projects) {
            const std::string again = formatProject(loadProject(file), file.parent_path());
            QVERIFY2(QJsonDocument::fromJson(again.c_str()).object() == jsonIn(file), again.c_str());
        }
    }

    void everyLayerGivesWhatItGave() const {
        for (const std::filesystem::path& file : m_projects) {
            const QJsonObject results = jsonIn(std::filesystem::path{file}.replace_extension(".json"));
            const std::unique_ptr<Engine> engine = engineOf(loadProject(file));
            for (const Layer& layer : engine->recipe().layers) {
                std::vector<float> expected;
                for (const auto& value : results[toQt(layer.name)].toArray()) {
                    expected.push_back(static_cast<float>(value.toDouble(NAN)));
                }
                const auto result = engine->shown(layer.name);
                QCOMPARE(result->error, "");
                const double difference = greatestDifference(numbersOf(*m_executor, *result), expected);
                QVERIFY2(difference <= toleranceOf(layer, expected),
                         fmt::format("{}: \"{}\" is off by {}", toText(file), layer.name, difference).c_str());
            }
        }
    }

    void noSettingThatTheWindowHidesAffectsAResult() const {
        const Recipe recipe = loadProject(keptFolder() / "0.1.0" / "everything.bandscope");
        const std::unique_ptr<Engine> engine = engineOf(recipe);
        Scrambler dice{1, {}};
        int tried = 0;
        for (const Layer& layer : recipe.layers) {
            engine->setRecipe(recipe);
            const std::vector<float> before = numbersOf(*m_executor, *engine->result(layer.name));
            const std::size_t hidden = hiddenFieldsOf(*Recipe{recipe}.find(layer.name)).size();
            for (std::size_t trial = 0; trial < 3 * hidden; ++trial) {
                Recipe changed = recipe;
                Layer& same = *changed.find(layer.name);
                dice.scramble(hiddenFieldsOf(same).at(trial % hidden), {}, engine->cube().shape());
                if (hiddenFieldsOf(same).size() == hidden) {  // Or else the change has brought it to light.
                    engine->setRecipe(changed);
                    QVERIFY2(greatestDifference(numbersOf(*m_executor, *engine->result(layer.name)), before) == 0,
                             formatProject({.layers = {same}}, {}).c_str());
                    ++tried;
                }
            }
        }
        QCOMPARE_GT(tried, 60);
    }
};

BANDSCOPE_SUITE(KeptProjectsTest)

}  // namespace bandscope::test

#include "kept_projects_test.moc"
