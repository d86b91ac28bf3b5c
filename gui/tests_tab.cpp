#include "tests_tab.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "wording/facts.h"

#include <QGridLayout>
#include <QPushButton>
#include <set>

namespace vrs {

struct TestEntry {
    const MemoryTest* test = nullptr;
    std::vector<std::string> cells;
    bool failed = false;
};

class TestsTab::Model : public RowModel<TestEntry> {
public:
    explicit Model(QObject* parent) : RowModel(parent, testTable({}), &TestEntry::cells) {
        toneOf = [](const TestEntry& entry) { return entry.failed ? Tone::Bad : Tone::Neutral; };
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::CheckStateRole && index.column() == 0)
            return ticked.contains(rows().at(index.row()).test->id) ? Qt::Checked : Qt::Unchecked;
        return RowModel::data(index, role);
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const auto* id = rows().at(index.row()).test->id;
        if (value.toInt() == Qt::Checked)
            ticked.insert(id);
        else
            ticked.erase(id);
        emit dataChanged(index, index);
        return true;
    }

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        return RowModel::flags(index).setFlag(Qt::ItemIsUserCheckable, !locked);
    }

    std::set<std::string> ticked;
    bool locked = false;
};

TestsTab::TestsTab()
    : model_(new Model(this)), table_(new TableView(tr("Memory tests"))), purpose_(paragraph()),
      loop_(new QPushButton(tr("&Loop this test"))) {
    auto* layout = new QGridLayout(this);
    layout->addWidget(table_, 0, 0, 1, 2);
    layout->addWidget(purpose_, 1, 0);
    layout->addWidget(loop_, 1, 1);
    layout->setColumnStretch(0, 1);
    loop_->setToolTip(tr("Runs only this test, until you stop it."));
    table_->setRowModel(model_);
    showRecord({});
    const auto current = [this] { return model_->rows().at(std::max(table_->currentIndex().row(), 0)).test; };
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, current] { purpose_->setText(qs(say(current()->purpose))); });
    table_->setCurrentIndex(table_->model()->index(0, 0));
    connect(loop_, &QPushButton::clicked, this, [this, current] { emit loopRequested(current()->id); });
}

void TestsTab::tick(const std::vector<std::string>& tests) {
    model_->ticked = {tests.begin(), tests.end()};
    table_->viewport()->update();
}

std::vector<std::string> TestsTab::ticked() const {
    std::vector<std::string> tests;
    for (const auto& test : catalogue())
        if (model_->ticked.contains(test.id))
            tests.emplace_back(test.id);
    return tests;
}

void TestsTab::showRecord(const RunRecord& record) {
    const auto totals = record.totalsByTest();
    std::vector<TestEntry> entries;
    for (const auto& test : catalogue()) {
        const auto found = std::ranges::find(totals, test.id, &TestRow::test);
        const auto* row = found != totals.end() ? &*found : nullptr;
        auto& entry = entries.emplace_back(
            TestEntry{&test, testCells(record, test.id, row), row != nullptr && row->errors() > 0});
        if (std::ranges::count(record.start.plan.tests, test.id) == 0)
            entry.cells.at(1).clear();
    }
    model_->setRows(std::move(entries));
}

void TestsTab::setRunning(bool running) {
    loop_->setEnabled(!running);
    model_->locked = running;
}

} // namespace vrs
