import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import io.hcmconnect.workday.WorkdayClient;

public class FirstWorker {
    record Contact(String employeeId) {}

    public static void main(String[] arguments) {
        try (var tenant = WorkdayTenant.start(Company.of(10));
                var workday = WorkdayClient.builder().settings(tenant.connectionSettings()).build()) {
            System.out.println(workday.query("Get_Workers").select("employeeId").limit(1).list(Contact.class));
        }
    }
}
