#include "tests_tab.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "theme.h"

#include <QGridLayout>
#include <QPushButton>

namespace vrs {

TestsTab::TestsTab()
    : table_(new TableView(tr("Memory tests"))), purpose_(paragraph()), loop_(new QPushButton(tr("&Loop this test"))) {
    auto* layout = new QGridLayout(this);
    layout->addWidget(table_, 0, 0, 1, 2);
    layout->addWidget(purpose_, 1, 0);
    layout->addWidget(loop_, 1, 1);
    layout->setColumnStretch(0, 1);
    loop_->setToolTip(tr("Runs only this memory test, until you stop it."));

    showRecord({});
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        purpose_->setText(index.isValid() ? qs(say(catalogue().at(index.row()).purpose)) : QString());
    });
    table_->setCurrentIndex(table_->cells().index(0, 0));
    connect(loop_, &QPushButton::clicked, this,
            [this] { emit loopRequested(catalogue().at(std::max(table_->currentIndex().row(), 0)).id); });
    setRunning(false);
}

void TestsTab::tick(const std::vector<std::string>& tests) {
    for (int row = 0; row < table_->cells().rowCount(); ++row)
        table_->cells().item(row)->setCheckState(std::ranges::count(tests, catalogue().at(row).id) > 0 ? Qt::Checked
                                                                                                       : Qt::Unchecked);
}

std::vector<std::string> TestsTab::ticked() const {
    std::vector<std::string> tests;
    for (int row = 0; row < table_->cells().rowCount(); ++row)
        if (table_->cells().item(row)->checkState() == Qt::Checked)
            tests.emplace_back(catalogue().at(row).id);
    return tests;
}

void TestsTab::showRecord(const RunRecord& record) {
    const auto results = testTable(record);
    Table all{results.headings};
    for (const auto& test : catalogue()) {
        const auto name = say(test.name);
        const auto result = std::ranges::find_if(results.rows, [&](const auto& row) { return row.front() == name; });
        all.rows.push_back(result != results.rows.end() ? *result : std::vector{name});
        all.rows.back().resize(all.headings.size());
    }
    table_->setTable(all);
}

void TestsTab::setRunning(bool running) {
    loop_->setEnabled(!running);
    for (int row = 0; row < table_->cells().rowCount(); ++row)
        table_->cells().item(row)->setCheckable(!running);
}

} // namespace vrs
