#include "api/handles.h"

DioramaReport *diorama_report_create(void) {
    DioramaReport *report = NEW(DioramaReport, 1);
    report->diagnostics = diagnostics_create();
    return report;
}

void diorama_report_destroy(DioramaReport *report) {
    if (!report)
        return;
    diagnostics_destroy(report->diagnostics);
    free(report);
}

size_t diorama_report_count(const DioramaReport *report) {
    return diagnostics_count(report->diagnostics);
}

DioramaProblem diorama_report_problem(const DioramaReport *report, size_t index) {
    if (index >= diorama_report_count(report))
        return (DioramaProblem){0};
    Problem problem = diagnostics_get(report->diagnostics, index);
    return (DioramaProblem){problem.is_error, problem.file,    problem.line,
                            problem.column,   problem.message, problem.text};
}

bool diorama_report_is_outdated(const DioramaReport *report) {
    for (size_t i = 0; i < diagnostics_file_count(report->diagnostics); i++) {
        FileUse file = diagnostics_file(report->diagnostics, i);
        if (file_stamp(file.path) != file.stamp)
            return true;
    }
    return false;
}

const char *diorama_report_last_file(const DioramaReport *report) {
    size_t count = diagnostics_file_count(report->diagnostics);
    return count > 0 ? diagnostics_file(report->diagnostics, count - 1).path : NULL;
}
